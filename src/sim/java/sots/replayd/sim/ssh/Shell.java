package sots.replayd.sim.ssh;

import java.io.IOException;
import java.nio.charset.Charset;

/** What a host does with the command of an SSH exec request. */
public interface Shell {
    /** Runs the command to its end, and gives its exit code. */
    int run(String command, CommandStreams console) throws IOException, InterruptedException;

    Charset charset();

    String lineEnd();
}
