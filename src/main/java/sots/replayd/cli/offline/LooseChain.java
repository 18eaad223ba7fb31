package sots.replayd.cli.offline;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sots.replayd.api.LeafView;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFile;
import sots.replayd.checksum.Digest;
import sots.replayd.checksum.Policy;
import sots.replayd.checksum.StateTree;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;
import sots.replayd.plan.ChainJudge;
import sots.replayd.plan.Divergence;
import sots.replayd.plan.StoredSaveComparer;
import sots.replayd.plan.Verdict;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/** {@code checksum --record-chain} and {@code --chain}. Saves are taken in the order of their turns, not of their names. */
record LooseChain(Console console, JsonOption json, SaveReader reader, Function<Path, Save> read) {
    record Loose(Path file, Chain.Entry entry) {}

    record Row(int turn, String file, Digest root, @Nullable Digest expected) {}

    record ChainJson(
            Verdict verdict,
            String reason,
            int turnsTotal,
            int turnsDone,
            List<Row> turns,
            @Nullable Mismatch divergence,
            List<String> notes) {}

    record Mismatch(int turn, List<String> subsystems, List<LeafView> differences) {}

    int record(Path target, Policy policy, List<Path> saves) {
        ChainFile file = chainAt(target);
        if (file.exists()) {
            throw new Refusal(target + " exists; remove it first, or choose another name");
        }
        List<Loose> loose = hashed(saves, policy);
        for (Loose save : loose) {
            file.files().put(ReaderOptions.bytes(save.file()));
        }
        file.write(Chain.of(
                policy,
                reader.fingerprint(),
                null,
                loose.stream().map(Loose::entry).toList()));
        List<Row> rows = loose.stream().map(save -> row(save, null)).toList();
        String reason = "recorded " + rows.size() + " turns -> " + target;
        json.print(
                console,
                new ChainJson(Verdict.RECORDED, reason, rows.size(), rows.size(), rows, null, List.of()),
                () -> {
                    console.say(reason);
                    rows.forEach(row ->
                            console.say("  turn " + row.turn() + "  " + brief(row.root()) + "  cov-ok  " + row.file()));
                });
        return 0;
    }

    int check(
            Path source,
            Policy.@Nullable Floats floats,
            Policy.@Nullable Mask mask,
            List<Path> saves,
            boolean audited) {
        ChainFile file = chainAt(source);
        List<String> notes = new ArrayList<>();
        Chain chain = underThisReader(file, notes);
        Policy policy = chain.policy();
        if ((floats != null && floats != policy.floats()) || (mask != null && mask != policy.mask())) {
            throw new Refusal(
                    source + " was recorded under " + policy + ", and roots of two policies are never compared");
        }
        List<Loose> loose = hashed(saves, policy);
        for (Loose save : loose) {
            if (chain.find(save.entry().turn()).isEmpty()) {
                throw new Refusal(
                        save.file() + " is of turn " + save.entry().turn() + ", which " + source + " does not have");
            }
        }
        ChainJudge judge = new ChainJudge(chain, new StoredSaveComparer(sha -> save(sha, file, loose), policy, true));
        ChainJudge.OfGivenSaves judged =
                judge.judgeGiven(loose.stream().map(Loose::entry).toList());
        List<Row> rows = loose.stream()
                .limit(judged.matched() + 1L)
                .map(save -> row(save, chain.entry(save.entry().turn()).root()))
                .toList();
        List<String> lines = new ArrayList<>();
        rows.stream()
                .limit(judged.matched())
                .forEach(row -> lines.add("turn " + row.turn() + "  MATCH   " + brief(row.root()) + "  " + row.file()));
        Mismatch mismatch =
                judged.verdict() == Verdict.DIVERGED ? mismatch(file, judge, loose.get(judged.matched()), lines) : null;
        String reason = judged.reason() + (audited ? "" : "; coverage NOT AUDITED (--no-audit)");
        json.print(
                console,
                new ChainJson(judged.verdict(), reason, chain.turns().size(), judged.matched(), rows, mismatch, notes),
                () -> {
                    notes.forEach(note -> console.say("!! " + note));
                    console.saySome(lines, rows.size() + ChecksumReport.MOST_LINES);
                    console.say(judged.verdict() + ": " + reason);
                });
        return judged.verdict().exitCode();
    }

    private Save save(Sha sha, ChainFile file, List<Loose> loose) {
        return loose.stream()
                .filter(save -> save.entry().save().equals(sha))
                .findFirst()
                .map(save -> read.apply(save.file()))
                .orElseGet(() -> reader.read(sha.hex(), file.files().get(sha)));
    }

    private Chain underThisReader(ChainFile file, List<String> notes) {
        Chain chain = file.read();
        if (!file.readerChanged(chain)) {
            return chain;
        }
        String changed = "chain was recorded under reader " + chain.reader() + ", this is " + reader.fingerprint();
        if (!chain.turns().stream().allMatch(entry -> file.files().has(entry.save()))) {
            throw new Refusal(changed + ", and its saves are not beside it; record it again with --record-chain");
        }
        notes.add(changed + " -- its roots were derived again from its saves");
        return file.rehashed(chain);
    }

    private Mismatch mismatch(ChainFile file, ChainJudge judge, Loose save, List<String> lines) {
        Chain.Entry found = save.entry();
        Chain.Entry expected = judge.chain().entry(found.turn());
        lines.add("turn " + found.turn() + "  DIVERGE " + brief(found.root()) + " != " + brief(expected.root()) + "  "
                + save.file());
        List<String> subsystems = expected.subsystemsUnlike(found);
        subsystems.forEach(path -> lines.add(
                "    subsystem " + path + ": " + brief(expected.subsystems().get(path)) + " -> "
                        + brief(found.subsystems().get(path))));
        List<Divergence.LeafChange> leaves = file.files().has(expected.save())
                ? judge.comparer().strictChanges(expected.save(), found.save()).leaves()
                : List.of();
        leaves.forEach(leaf -> lines.add("    " + leaf.line()));
        return new Mismatch(found.turn(), subsystems, LeafView.of(leaves));
    }

    private List<Loose> hashed(List<Path> saves, Policy policy) {
        List<Loose> loose = saves.parallelStream()
                .map(path -> new Loose(
                        path,
                        Chain.Entry.of(
                                StateTree.of(read.apply(path), policy), Sha.of(ReaderOptions.bytes(path)), null)))
                .sorted(Comparator.comparingInt(save -> save.entry().turn()))
                .toList();
        for (int i = 1; i < loose.size(); i++) {
            if (loose.get(i).entry().turn() == loose.get(i - 1).entry().turn()) {
                throw new Refusal(
                        loose.get(i - 1).file() + " and " + loose.get(i).file() + " are both of turn "
                                + loose.get(i).entry().turn() + "; a chain has one save a turn");
            }
        }
        return loose;
    }

    /** A folder stands for the chain.json in it, as in the daemon's home. */
    private ChainFile chainAt(Path path) {
        return new ChainFile(Files.isDirectory(path) ? path.resolve("chain.json") : path, reader);
    }

    private static Row row(Loose save, @Nullable Digest expected) {
        return new Row(save.entry().turn(), save.file().toString(), save.entry().root(), expected);
    }

    private static String brief(@Nullable Digest digest) {
        return digest == null ? "(absent)" : digest.abbreviated();
    }
}
