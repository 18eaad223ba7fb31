package sots.replayd.lab.hypervisor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.ChannelExec;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import sots.replayd.lab.CommandOutput;
import sots.replayd.lab.GuestPath;
import sots.replayd.lab.ssh.Connection;
import sots.replayd.lab.ssh.SftpFiles;
import sots.replayd.store.ShellWords;

/** Runs {@code qm} over SSH, for a daemon on another machine than the Proxmox host. */
public final class SshQmHost implements QmHost {
    private final Connection connection;
    private final SftpFiles files;

    public SshQmHost(Connection connection) {
        this.connection = connection;
        files = new SftpFiles(connection);
    }

    @Override
    public CommandOutput run(List<String> words) {
        return connection.exec(ShellWords.of(words.toArray()));
    }

    @Override
    public Pipe open(List<String> words, OutputStream output) {
        return connection.session("starting " + words.getFirst(), session -> {
            ChannelExec channel = (ChannelExec) session.openChannel("exec");
            channel.setCommand(ShellWords.of(words.toArray()));
            channel.setOutputStream(output);
            channel.setErrStream(OutputStream.nullOutputStream());
            OutputStream input = channel.getOutputStream();
            channel.connect();
            return new SshPipe(connection, channel, input);
        });
    }

    @Override
    public Optional<byte[]> read(String file) {
        return files.read(new GuestPath(file));
    }

    @Override
    public void delete(String file) {
        files.delete(new GuestPath(file));
    }

    @Override
    public List<String> list(String folder) {
        return files.list(new GuestPath(folder));
    }

    private record SshPipe(Connection connection, ChannelExec channel, OutputStream input) implements Pipe {
        @Override
        public void send(String line) {
            connection.session("writing to qm", session -> {
                input.write((line + "\n").getBytes(UTF_8));
                input.flush();
                return true;
            });
        }

        @Override
        public void endInput() {
            connection.session("writing to qm", session -> {
                input.close();
                return true;
            });
        }

        @Override
        public boolean running() {
            return !channel.isClosed();
        }

        @Override
        public void close() {
            channel.disconnect();
        }
    }
}
