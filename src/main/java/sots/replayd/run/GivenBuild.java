package sots.replayd.run;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/** The parts of a build that came with a request. */
public record GivenBuild(@Nullable Upload dll, @Nullable Upload cfg) {
    public GivenBuild {
        if (dll != null && dll.content().length == 0) {
            throw new Refusal(dll.name() + ": the DLL is empty");
        }
    }

    Optional<Sha> sha() {
        return Optional.ofNullable(dll).map(Upload::sha);
    }

    Optional<ShimConfig> config() {
        return Optional.ofNullable(cfg).map(file -> ShimConfig.parse(file.name(), file.content()));
    }

    static GivenBuild of(@Nullable Upload dll, ShimConfig cfg) {
        return new GivenBuild(dll, new Upload("shim.cfg", cfg.text()));
    }
}
