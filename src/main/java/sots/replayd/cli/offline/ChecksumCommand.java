package sots.replayd.cli.offline;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sots.replayd.chain.ChainFile;
import sots.replayd.chain.Chains;
import sots.replayd.checksum.AcceptRules;
import sots.replayd.checksum.Policy;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;
import sots.replayd.save.Save;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;

@Command(
        description =
                "Prints a save's root, compares two saves leaf by leaf, or checks loose saves against a chain. Needs no daemon.",
        footer =
                "%nExamples:%n  replayd checksum turn3.sav%n  replayd checksum a.sav b.sav --ulps 2%n"
                        + "  replayd checksum a.sav b.sav --relabel-new-ids before.sav%n"
                        + "  replayd checksum --record-chain chain.json turn*.sav%n  replayd checksum --chain chain.json turn*.sav")
public final class ChecksumCommand implements Action {
    @Parameters(paramLabel = "SAVE", arity = "0..*")
    private List<Path> saves = new ArrayList<>();

    @Option(
            names = "--mask",
            paramLabel = "MASK",
            description = "none (default), or resave to hide what loading and saving again changes.")
    private Policy.@Nullable Mask mask;

    @Option(
            names = "--floats",
            paramLabel = "POLICY",
            description = "bits (default), or canonical for one zero and one NaN.")
    private Policy.@Nullable Floats floats;

    @Option(
            names = "--ulps",
            paramLabel = "N",
            description = "Mark the floats that differ by at most N ULP. The verdict stays strict.")
    private @Nullable Long ulps;

    @Option(
            names = "--relabel-new-ids",
            paramLabel = "PRE",
            arity = "0..1",
            fallbackValue = "",
            description =
                    "Compare modulo the ids of fleets that this pre-turn save lacks. With --chain it takes no save.")
    private @Nullable Path preTurn;

    @Option(
            names = "--accept",
            paramLabel = "FILE",
            description = "Rules for known differences. Saves that need them are ACCEPTED.")
    private @Nullable Path accept;

    @Option(names = "--no-audit", description = "Skip the proof that the tree covers every byte.")
    private boolean noAudit;

    @Option(
            names = "--record-chain",
            paramLabel = "FILE",
            description = "Write the saves' roots as a chain, with the saves beside it.")
    private @Nullable Path newChain;

    @Option(
            names = "--chain",
            paramLabel = "CHAIN",
            description =
                    "Check the saves against a chain, by its name or its path, up to the first turn that differs.")
    private @Nullable String chain;

    @Mixin
    private ReaderOptions reading;

    @Mixin
    private JsonOption json;

    @Override
    public int run(Console console) {
        boolean namesPreTurn = preTurn != null && !preTurn.toString().isEmpty();
        // The chain has each turn's input, so a file after the option is one of the saves to check.
        if (chain != null && namesPreTurn && !saves.contains(preTurn)) {
            saves.add(preTurn);
        }
        refuseIf(saves.isEmpty(), "give a save; see `replayd checksum --help`");
        boolean chained = chain != null || newChain != null;
        refuseIf(chain != null && newChain != null, "give --chain or --record-chain, not both");
        refuseIf(
                !chained && saves.size() > 2,
                "give one save or two; for more, use --record-chain, --chain or `replayd stability`");
        refuseIf(
                chain == null && (chained || saves.size() != 2) && (ulps != null || preTurn != null || accept != null),
                "--ulps, --relabel-new-ids and --accept are for comparing two saves, or saves with a chain");
        refuseIf(
                chain == null && preTurn != null && !namesPreTurn,
                "--relabel-new-ids needs the save from before the turn");
        AcceptRules rules =
                accept == null ? AcceptRules.NONE : AcceptRules.parse(accept.toString(), UserFiles.text(accept));
        refuseIf(ulps != null && ulps < 0, "--ulps cannot be negative");
        refuseIf(
                newChain != null && noAudit, "a chain is recorded only with its coverage proved; leave out --no-audit");
        Policy policy =
                new Policy(requireNonNullElse(floats, Policy.Floats.BITS), requireNonNullElse(mask, Policy.Mask.NONE));
        if (newChain != null) {
            return new LooseChain(console, json, reading.reader(), this::read).record(newChain, policy, saves);
        }
        if (chain != null) {
            ChainFile file = new Chains(console.home().chains(), reading.reader())
                    .orPaths()
                    .existing(chain);
            return new LooseChainCheck(
                            new LooseChain(console, json, reading.reader(), this::read),
                            file,
                            new LooseChainCheck.Comparing(floats, mask, ulps, preTurn != null, rules, !noAudit))
                    .check(chain, saves);
        }
        ChecksumReport report =
                new ChecksumReport(console, json.on, policy, reading.reader().fingerprint(), !noAudit);
        return saves.size() == 1
                ? report.one(read(saves.getFirst()))
                : report.two(
                        read(saves.getFirst()),
                        read(saves.get(1)),
                        preTurn == null ? null : read(preTurn),
                        ulps,
                        rules);
    }

    private Save read(Path file) {
        Save save = noAudit
                ? reading.reader().readWithoutAudit(file.toString(), ReaderOptions.bytes(file))
                : reading.read(file);
        // Refuses a stream that is well framed but is no save.
        var _ = save.turn();
        return save;
    }

    private static void refuseIf(boolean wrong, String message) {
        if (wrong) {
            throw new Refusal(message);
        }
    }
}
