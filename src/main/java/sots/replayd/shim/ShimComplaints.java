package sots.replayd.shim;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Signs that the shim did not run as it was configured to. */
public final class ShimComplaints {
    private ShimComplaints() {}

    public static Optional<String> first(ShimConfig config, String shimLog, Trace.@Nullable Meta meta) {
        Optional<String> rejected = shimLog.lines()
                .filter(line -> line.contains("config: ") && line.contains(" rejected"))
                .findFirst()
                .map(line -> "the shim ignored a setting; shim.log says \"" + line.strip() + "\"");
        if (rejected.isPresent() || meta == null) {
            return rejected;
        }
        return config.overriddenToRunNewCode().stream()
                .filter(hook -> !meta.hooks().contains(hook))
                .findFirst()
                .map(hook ->
                        "shim.cfg says \"hook." + hook + "=" + config.mode(hook).word()
                                + "\", but this DLL has no such hook; it has " + String.join(", ", meta.hooks()));
    }
}
