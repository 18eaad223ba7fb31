package sots.replayd.cli.offline;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sots.replayd.api.LeafView;
import sots.replayd.chain.Chain;
import sots.replayd.chain.ChainFile;
import sots.replayd.chain.Chains;
import sots.replayd.checksum.AcceptAudit;
import sots.replayd.checksum.Digest;
import sots.replayd.checksum.Policy;
import sots.replayd.checksum.StateTree;
import sots.replayd.cli.common.Console;
import sots.replayd.cli.common.JsonOption;
import sots.replayd.plan.Verdict;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.store.Refusal;
import sots.replayd.store.Sha;

/** {@code checksum --record-chain}, and what {@code --chain} shares with it. Saves are taken in the order of their turns, not of their names. */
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
            @Nullable AcceptAudit accepted,
            List<String> notes) {}

    record Mismatch(int turn, List<String> subsystems, List<LeafView> differences) {}

    int record(Path target, Policy policy, List<Path> saves) {
        ChainFile file = Chains.at(target, reader);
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
                new ChainJson(Verdict.RECORDED, reason, rows.size(), rows.size(), rows, null, null, List.of()),
                () -> {
                    console.say(reason);
                    rows.forEach(row -> console.say(
                            "  turn " + row.turn() + "  " + row.root().abbreviated() + "  cov-ok  " + row.file()));
                });
        return 0;
    }

    List<Loose> hashed(List<Path> saves, Policy policy) {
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

    static Row row(Loose save, @Nullable Digest expected) {
        return new Row(save.entry().turn(), save.file().toString(), save.entry().root(), expected);
    }
}
