package sots.replayd.cli.client;

import java.time.Duration;
import java.util.List;
import sots.replayd.api.RunView;
import sots.replayd.api.VmStatus;

/** Where a command that waits for a run hears of it: from the daemon, or from its own process. */
interface RunSource {
    RunView run(boolean brief);

    List<VmStatus> vms();

    Duration betweenLooks();

    /** For a run that is done. */
    void copyEvidence(EvidenceFolder folder, boolean all);
}
