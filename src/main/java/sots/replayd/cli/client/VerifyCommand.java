package sots.replayd.cli.client;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sots.replayd.api.RunView;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.plan.VerifyOptions;
import sots.replayd.run.GivenBuild;
import sots.replayd.run.Upload;
import sots.replayd.run.VerifyRequest;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;

@Command(
        description = {
            "Replays a chain under a build, and names the first turn that differs.",
            "What is not given of the build is taken from the chain. Any other build than the chain's own needs a shim.cfg that replaces or compares a hook, or --no-new-code."
        },
        footer =
                "%nExamples:%n  replayd verify main --shim binkw32.dll --shim-cfg shim.cfg%n  replayd verify main --shim binkw32.dll --shim-cfg shim.cfg --turns 37..37 --out evidence%n  replayd verify main --shim binkw32.dll --no-new-code%n  replayd verify early late --shim binkw32.dll --shim-cfg shim.cfg --keep-going --accept known.yml%n  replayd verify main --engine 'sots-engine --turn {input} {output}'")
public final class VerifyCommand implements Action {
    @Parameters(
            paramLabel = "CHAIN",
            arity = "0..*",
            description = "Several are verified in one run, which has the worst verdict.")
    private List<String> chains = new ArrayList<>();

    @Option(names = "--all", description = "Verify every chain.")
    private boolean all;

    @Mixin
    private EngineOptions engine;

    @Option(names = "--keep-going", description = "Also play the turns after one that fails, once each.")
    private boolean keepGoing;

    @Option(names = "--affected", description = "Play only the turns that call a replaced or compared hook.")
    private boolean affected;

    @Option(
            names = "--accept",
            paramLabel = "FILE",
            description = "Rules for known differences. A run that needs them ends ACCEPTED.")
    private @Nullable Path accept;

    @Mixin
    private ShimOptions shim;

    @Option(names = "--turns", paramLabel = "A..B", description = "Only the End Turns that write turns A to B.")
    private @Nullable String turns;

    @Option(names = "--strict", description = "Do not allow for new fleets getting their ids in another order.")
    private boolean strict;

    @Option(
            names = "--reload",
            description = "Load every turn. By default, End Turn is pressed again while the roots match.")
    private boolean reload;

    @Option(
            names = "--continuous",
            description = "Play on even where the chain, or a hook that runs only in loads, speaks against it.")
    private boolean continuous;

    @Option(names = "--bisect", description = "If the build fails, go straight on to find the hooks to blame.")
    private boolean bisect;

    @Option(
            names = "--require-hook",
            paramLabel = "NAME",
            description = "INCOMPLETE unless this hook's new code is called. May be repeated.")
    private List<String> requiredHooks = new ArrayList<>();

    @Option(
            names = "--allow-idle",
            paramLabel = "NAME",
            description = "This hook has its own line in shim.cfg, but need not be called. May be repeated.")
    private List<String> allowedIdle = new ArrayList<>();

    @Option(
            names = "--no-new-code",
            description = "Show only that a build which replaces no hook leaves the game alone.")
    private boolean noNewCode;

    @Option(names = "--supersede", description = "Cancel your earlier unfinished verifies of the same chains.")
    private boolean supersede;

    @Mixin
    private VerdictOptions verdict;

    @Mixin
    private StartOptions start;

    @Override
    public int run(Console console) {
        return verdict.around(console, start.follow, () -> verify(console));
    }

    private int verify(Console console) {
        if (all != chains.isEmpty()) {
            throw new Refusal("name the chains to verify, or give --all");
        }
        if (engine.command != null) {
            return verifyEngine(console, engine.command);
        }
        engine.checkUnused();
        Form form = OptionFields.addTo(shim.form(), options(reload))
                .file("accept", accept)
                .field("supersede", supersede);
        return chains.size() == 1
                ? start.startAndFollow(console, Client.chainPath(chains.getFirst()) + "/verify", form)
                : start.startAndFollow(
                        console, "/api/verify", form.fields("chain", chains).field("all", all));
    }

    private int verifyEngine(Console console, String command) {
        if (shim.given()
                || continuous
                || bisect
                || affected
                || noNewCode
                || !requiredHooks.isEmpty()
                || !allowedIdle.isEmpty()
                || supersede
                || start.needsAQueue()) {
            throw new Refusal(
                    "--engine plays with no shim and no daemon, so it takes no option about builds, hooks, playing on or the queue");
        }
        start.follow.check(console);
        Upload rules = accept == null ? null : new Upload(accept.toString(), UserFiles.read(accept, 1 << 20));
        try (EngineRun run = engine.open(console, command)) {
            RunView queued = run.start(
                    new VerifyRequest(chains, new GivenBuild(null, null), options(true), rules, command),
                    start.submission());
            return start.follow.follow(console, queued, run);
        }
    }

    private VerifyOptions options(boolean loadEveryTurn) {
        return new VerifyOptions(
                turns,
                strict,
                continuous,
                loadEveryTurn,
                bisect,
                keepGoing,
                affected,
                noNewCode,
                requiredHooks,
                allowedIdle);
    }
}
