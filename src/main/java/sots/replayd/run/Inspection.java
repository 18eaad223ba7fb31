package sots.replayd.run;

import static java.util.Objects.requireNonNullElseGet;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.attempt.Session;
import sots.replayd.chain.Chain;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/** The look at a runner that begins each session: is this the chain's game, and which build is installed? */
record Inspection(String runner, Session session, RunFolder folder) {
    /** @param seenEarlier the game of the run's first runner */
    Sha checkedGame(@Nullable Chain chain, Optional<Sha> seenEarlier) {
        Session.Executable game = session.game();
        Sha expected = chain != null && chain.origin() != null ? chain.origin().exe() : seenEarlier.orElse(game.sha());
        if (!game.sha().equals(expected)) {
            throw new Refusal(runner + " has another " + game.name() + " (SHA-256 "
                    + game.sha().brief() + ") than the chain was played with (" + expected.brief()
                    + "); roots of two versions of the game are not compared");
        }
        return game.sha();
    }

    Build build(RunSpec spec) {
        Sha dll = requireNonNullElseGet(spec.dll(), () -> folder.files().put(session.installedDll()));
        ShimConfig cfg = spec.cfg();
        if (cfg == null) {
            cfg = session.installedConfig();
            spec.checkInstalled(runner, cfg);
        }
        return new Build(dll, cfg);
    }
}
