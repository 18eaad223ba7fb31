package sots.replayd.cli.offline;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import sots.replayd.api.LeafView;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFile;
import sots.replayd.checksum.AcceptRules;
import sots.replayd.checksum.Digest;
import sots.replayd.checksum.Policy;
import sots.replayd.checksum.StateTree;
import sots.replayd.cli.common.Console;
import sots.replayd.plan.ChainJudge;
import sots.replayd.plan.GivenSaves;
import sots.replayd.plan.Phrases;
import sots.replayd.plan.SaveComparer;
import sots.replayd.plan.StoredSaveComparer;
import sots.replayd.plan.Verdict;
import sots.replayd.save.Save;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/** {@code checksum --chain}: saves that were played elsewhere, before the judge of a verify. */
record LooseChainCheck(LooseChain loose, ChainFile file, Comparing comparing) {
    /** What the user has asked of the comparison. A null is the chain's own policy. */
    record Comparing(
            Policy.@Nullable Floats floats,
            Policy.@Nullable Mask mask,
            @Nullable Long ulps,
            boolean relabel,
            AcceptRules rules,
            boolean audited) {}

    int check(String source, List<Path> paths) {
        List<String> notes = new ArrayList<>();
        Chain stored = file.read();
        boolean hasSaves =
                stored.turns().stream().allMatch(entry -> file.files().has(entry.save()));
        Chain chain = underThisReader(stored, hasSaves, notes);
        Policy policy = policy(source, chain, hasSaves);
        List<LooseChain.Loose> saves = loose.hashed(paths, policy);
        for (LooseChain.Loose save : saves) {
            if (chain.find(save.entry().turn()).isEmpty()) {
                throw new Refusal(
                        save.file() + " is of turn " + save.entry().turn() + ", which " + source + " does not have");
            }
        }
        ChainJudge judge = new ChainJudge(
                chain,
                new StoredSaveComparer(sha -> save(sha, saves), policy, !comparing.relabel()),
                comparing.rules(),
                true);
        GivenSaves judged = GivenSaves.judge(
                judge, saves.stream().map(LooseChain.Loose::entry).toList(), hasSaves);
        int passed = judged.passed().size();
        List<LooseChain.Row> rows = saves.stream()
                .limit(passed + 1L)
                .map(save ->
                        LooseChain.row(save, chain.entry(save.entry().turn()).root()))
                .toList();
        List<String> lines = new ArrayList<>();
        IntStream.range(0, passed)
                .forEach(i -> lines.add(line(rows.get(i), judged.passed().get(i))));
        LooseChain.Mismatch mismatch = judged.verdict() == Verdict.DIVERGED
                ? mismatch(judge, saves.get(passed), hasSaves, policy, lines)
                : null;
        String reason = judged.reason()
                + (policy.equals(chain.policy()) ? "" : "; under the resave mask")
                + (comparing.audited() ? "" : "; coverage NOT AUDITED (--no-audit)");
        Console console = loose.console();
        loose.json()
                .print(
                        console,
                        new LooseChain.ChainJson(
                                judged.verdict(),
                                reason,
                                judged.turnsTotal(),
                                passed,
                                rows,
                                mismatch,
                                judged.accepted(),
                                notes),
                        () -> {
                            notes.forEach(note -> console.say("!! " + note));
                            console.saySome(lines, rows.size() + ChecksumReport.MOST_LINES);
                            Optional.ofNullable(judged.accepted())
                                    .ifPresent(audit -> audit.lines().forEach(console::say));
                            console.say(judged.verdict() + ": " + reason);
                        });
        return judged.verdict().exitCode();
    }

    /** The resave mask may be added to the chain's policy, since the chain's saves are then compared and not its roots. */
    private Policy policy(String source, Chain chain, boolean hasSaves) {
        Policy own = chain.policy();
        Policy asked = new Policy(
                requireNonNullElse(comparing.floats(), own.floats()), requireNonNullElse(comparing.mask(), own.mask()));
        if (!asked.equals(own) && !asked.equals(new Policy(own.floats(), Policy.Mask.RESAVE))) {
            throw new Refusal(source + " was recorded under " + own + ", and roots of two policies are never compared");
        }
        if (!hasSaves
                && (!asked.equals(own)
                        || comparing.relabel()
                        || comparing.ulps() != null
                        || !comparing.rules().isEmpty())) {
            throw new Refusal(
                    "the saves of " + source
                            + " are not beside it, so only its roots can be compared: leave out --mask, --ulps, --relabel-new-ids and --accept");
        }
        return asked;
    }

    private Chain underThisReader(Chain chain, boolean hasSaves, List<String> notes) {
        if (!file.readerChanged(chain)) {
            return chain;
        }
        String changed = "chain was recorded under reader " + chain.reader() + ", this is "
                + loose.reader().fingerprint();
        if (!hasSaves) {
            throw new Refusal(changed + ", and its saves are not beside it; record it again with --record-chain");
        }
        notes.add(changed + " -- its roots were derived again from its saves");
        return file.rehashed(chain);
    }

    private Save save(Sha sha, List<LooseChain.Loose> saves) {
        return saves.stream()
                .filter(save -> save.entry().save().equals(sha))
                .findFirst()
                .map(save -> loose.read().apply(save.file()))
                .orElseGet(() ->
                        loose.reader().readWithoutAudit(sha.hex(), file.files().get(sha)));
    }

    private static String line(LooseChain.Row row, SaveComparer.Likeness likeness) {
        return "turn " + row.turn() + (likeness instanceof SaveComparer.AcceptedByRules ? "  ACCEPT  " : "  MATCH   ")
                + row.root().abbreviated() + "  " + row.file()
                + (likeness.relabelling() == null ? "" : "  modulo pi = " + likeness.relabelling());
    }

    private LooseChain.Mismatch mismatch(
            ChainJudge judge, LooseChain.Loose save, boolean hasSaves, Policy policy, List<String> lines) {
        Chain.Entry found = save.entry();
        Chain.Entry stored = judge.chain().entry(found.turn());
        Chain.Entry expected = policy.equals(judge.chain().policy())
                ? stored
                : Chain.Entry.of(StateTree.of(save(stored.save(), List.of()), policy), stored.save(), null);
        SaveComparer.Changes changes = hasSaves
                ? judge.unaccepted(GivenSaves.played(judge.chain(), found))
                : new SaveComparer.Changes(expected.subsystemsUnlike(found), List.of(), Map.of());
        lines.add("turn " + found.turn() + "  DIVERGE " + brief(found.root()) + " != " + brief(expected.root()) + "  "
                + save.file());
        changes.subsystems()
                .forEach(path -> lines.add("    subsystem " + path + ": "
                        + brief(expected.subsystems().get(path)) + " -> "
                        + brief(found.subsystems().get(path))));
        Long ulps = comparing.ulps();
        changes.differences()
                .forEach(difference -> lines.add("    " + (ulps == null ? difference.line() : difference.line(ulps))
                        + Phrases.input(changes.inputs().get(difference.path()), difference.a(), difference.b())));
        return new LooseChain.Mismatch(found.turn(), changes.subsystems(), LeafView.of(changes.leaves()));
    }

    private static String brief(@Nullable Digest digest) {
        return digest == null ? "(absent)" : digest.abbreviated();
    }
}
