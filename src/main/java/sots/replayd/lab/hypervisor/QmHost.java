package sots.replayd.lab.hypervisor;

import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import sots.replayd.lab.CommandOutput;

/** The Proxmox host, whether this machine or one reached by SSH: commands, and the files that QEMU dumps. */
public interface QmHost {
    CommandOutput run(List<String> words);

    /** Starts a command that reads lines. It has no terminal, or {@code qm monitor} would read that instead. */
    Pipe open(List<String> words, OutputStream output);

    Optional<byte[]> read(String file);

    void delete(String file);

    List<String> list(String folder);

    interface Pipe {
        void send(String line);

        void endInput();

        boolean running();

        void close();
    }
}
