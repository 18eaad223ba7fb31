package sots.replayd.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import sots.replayd.chain.Chain;
import sots.replayd.plan.VerifyOptions;
import sots.replayd.shim.Build;
import sots.replayd.shim.ShimConfig;
import sots.replayd.store.Refusal;

/**
 * The build that a verify plays. A verify reproduces the chain under its own build, or tests new code, or has been
 * asked to show that a build leaves the game alone. Any other would be green without having tested anything.
 */
record BuildUnderTest(Build build, List<String> notes) {
    static BuildUnderTest of(String name, Chain chain, GivenBuild shim, VerifyOptions options) {
        Optional<Build> own = Optional.ofNullable(chain.origin()).map(Chain.Origin::build);
        ShimConfig chains = own.map(Build::config).orElse(ShimConfig.EMPTY);
        ShimConfig given = shim.config().orElse(chains);
        Build build = new Build(
                shim.sha()
                        .or(() -> own.map(Build::dll))
                        .orElseThrow(() -> new Refusal(name + " has no build of its own; give one with --shim")),
                given.inheriting(chains));
        check(build.config(), own.filter(build::equals).isPresent(), shim.cfg() == null, options);

        List<String> notes = new ArrayList<>();
        own.flatMap(_ -> build.config().differenceFrom(chains)).ifPresent(notes::add);
        Map<String, String> inherited = new TreeMap<>(build.config().entries());
        inherited.keySet().removeAll(given.entries().keySet());
        if (!inherited.isEmpty()) {
            notes.add("shim.cfg lacks keys that the chain was recorded with, so they are taken from the chain: "
                    + inherited);
        }
        if (own.isEmpty()) {
            notes.add("no control is run: the chain was made from loose saves and has no build of its own");
        }
        return new BuildUnderTest(build, notes);
    }

    private static void check(ShimConfig config, boolean isOwn, boolean cfgIsTheChains, VerifyOptions options) {
        String cfg = (cfgIsTheChains ? "the chain's shim.cfg (" : "this shim.cfg (") + config.modes() + ")";
        if (options.noNewCode() && config.testsAnyHook()) {
            throw new Refusal(
                    "--no-new-code, but " + cfg + " runs new code; leave it out, or give a cfg with hooks=trace");
        }
        if (!options.noNewCode() && !config.testsAnyHook() && !isOwn) {
            throw new Refusal(cfg + " replaces and compares no hook, so none of this build's new code would run."
                    + " Add --shim-cfg with hooks=replace or hook.NAME=replace (or compare);"
                    + " or add --no-new-code (REST: noNewCode) to show only that the build leaves the game alone");
        }
        for (String hook : options.requireHook()) {
            if (!config.tests(hook)) {
                throw new Refusal("--require-hook " + hook + ": under " + cfg + " it runs no new code; add hook." + hook
                        + "=replace, or compare");
            }
        }
    }
}
