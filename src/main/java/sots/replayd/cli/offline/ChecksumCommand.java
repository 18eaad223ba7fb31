package sots.replayd.cli.offline;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sots.replayd.checksum.AcceptRules;
import sots.replayd.checksum.Policy;
import sots.replayd.cli.common.Action;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;
import sots.replayd.save.Save;
import sots.replayd.store.Refusal;

@Command(
        description =
                "Prints a save's root, compares two saves leaf by leaf, or checks loose saves against a chain. Needs no daemon.",
        footer =
                "%nExamples:%n  replayd checksum turn3.sav%n  replayd checksum a.sav b.sav --ulps 2%n"
                        + "  replayd checksum a.sav b.sav --relabel-new-ids before.sav%n"
                        + "  replayd checksum --record-chain chain.json turn*.sav%n  replayd checksum --chain chain.json turn*.sav")
public final class ChecksumCommand implements Action {
    @Parameters(paramLabel = "SAVE", arity = "1..*")
    private List<Path> saves;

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
            description = "Compare modulo the ids of fleets that this pre-turn save lacks.")
    private @Nullable Path preTurn;

    @Option(names = "--no-audit", description = "Skip the proof that the tree covers every byte.")
    private boolean noAudit;

    @Option(
            names = "--record-chain",
            paramLabel = "FILE",
            description = "Write the saves' roots as a chain, with the saves beside it.")
    private @Nullable Path newChain;

    @Option(
            names = "--chain",
            paramLabel = "FILE",
            description = "Check the saves against a chain, up to the first turn that differs.")
    private @Nullable Path chain;

    @Mixin
    private ReaderOptions reading;

    @Mixin
    private JsonOption json;

    @Override
    public int run(Console console) {
        boolean chained = chain != null || newChain != null;
        refuseIf(chain != null && newChain != null, "give --chain or --record-chain, not both");
        refuseIf(
                !chained && saves.size() > 2,
                "give one save or two; for more, use --record-chain, --chain or `replayd stability`");
        refuseIf(
                (chained || saves.size() != 2) && (ulps != null || preTurn != null),
                "--ulps and --relabel-new-ids are for comparing two saves");
        refuseIf(ulps != null && ulps < 0, "--ulps cannot be negative");
        refuseIf(
                newChain != null && noAudit, "a chain is recorded only with its coverage proved; leave out --no-audit");
        Policy policy =
                new Policy(requireNonNullElse(floats, Policy.Floats.BITS), requireNonNullElse(mask, Policy.Mask.NONE));
        if (newChain != null) {
            return new LooseChain(console, json, reading.reader(), this::read).record(newChain, policy, saves);
        }
        if (chain != null) {
            return new LooseChain(console, json, reading.reader(), this::read)
                    .check(chain, floats, mask, saves, !noAudit);
        }
        ChecksumReport report =
                new ChecksumReport(console, json.on, policy, reading.reader().fingerprint(), !noAudit);
        return saves.size() == 1
                ? report.one(read(saves.get(0)))
                : report.two(
                        read(saves.get(0)),
                        read(saves.get(1)),
                        preTurn == null ? null : read(preTurn),
                        ulps,
                        AcceptRules.NONE);
    }

    private Save read(Path file) {
        Save save = noAudit
                ? reading.reader().readWithoutAudit(file.toString(), ReaderOptions.bytes(file))
                : reading.read(file);
        // Refuses a stream that is well framed but is no save.
        int unused = save.turn();
        return save;
    }

    private static void refuseIf(boolean wrong, String message) {
        if (wrong) {
            throw new Refusal(message);
        }
    }
}
