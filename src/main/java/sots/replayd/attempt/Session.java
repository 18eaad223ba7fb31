package sots.replayd.attempt;

import java.util.List;
import java.util.Optional;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Sha;

/** A runner while one run has it. It may keep the game running from one job to the next. */
public interface Session {
    /** The game's program, by its file name and its hash. */
    record Executable(String name, Sha sha) {}

    Executable game();

    /** The shim's DLL that was there before the session, for a run that names none. */
    byte[] installedDll();

    ShimConfig installedConfig();

    /** Throws {@link RunnerFault} while the runner cannot play. */
    void checkReachable();

    /**
     * Plays one job. A failure of the game or the lab is the attempt's outcome, and is not thrown.
     *
     * @param earlier the run's attempts since it was started or resumed
     */
    Attempt play(int number, Job job, List<Attempt> earlier);

    /**
     * Undoes the session's changes and frees the runner. After a {@link RunnerFault} it may be called again.
     *
     * @return why that has to wait for someone else, if it does
     */
    Optional<String> release();
}
