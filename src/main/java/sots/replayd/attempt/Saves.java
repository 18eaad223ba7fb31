package sots.replayd.attempt;

import sots.replayd.checksum.Policy;
import sots.replayd.checksum.StateTree;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.store.Blobs;
import sots.replayd.store.Sha;

/** The saves of one run, by hash, and their trees under the run's policy. */
public record Saves(Blobs files, SaveReader reader, Policy policy) {
    /** Each was audited when it came into a run or a chain, and its hash shows that it is still the same. */
    public Save read(Sha save) {
        return reader.readWithoutAudit(save.hex(), files.get(save));
    }

    public StateTree tree(Sha save) {
        return StateTree.of(read(save), policy);
    }
}
