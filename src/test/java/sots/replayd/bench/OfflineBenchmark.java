package sots.replayd.bench;

import static sots.replayd.bench.Timing.REPLAYD;
import static sots.replayd.bench.Timing.command;
import static sots.replayd.bench.Timing.median;
import static sots.replayd.bench.Timing.print;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.Tools;
import sots.replayd.plan.Verdict;
import sots.replayd.store.AtomicFiles;

/** Times each command of the real {@code ./replayd} that needs no daemon, small and large. */
public final class OfflineBenchmark {
    private OfflineBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Tools.run(REPLAYD.getFirst(), "--version");
        Path folder = Files.createTempDirectory("replayd-offline");
        try (TestLab lab = TestLab.start(folder)) {
            lab.record(Verdict.RECORDED, "long", 50);
            lab.stopDaemon();
            time(lab);
        }
        AtomicFiles.deleteTree(folder);
        System.exit(0);
    }

    private static void time(TestLab lab) throws Exception {
        Path small = Samples.path("turn3.sav");
        Path large = Samples.path("late-game.sav");
        Path chain = lab.folder.resolve("loose.json");
        List<Path> saves = lab.chain("long").turns().stream()
                .map(entry -> lab.home.chains().resolve("long/chain.files/" + entry.save()))
                .toList();
        lab.cli(Stream.concat(Stream.of("checksum", "--record-chain", chain), saves.stream())
                .toArray());
        command(lab, "--version", "--version");
        command(lab, "checksum turn3.sav", "checksum", small);
        command(lab, "checksum turn3.sav --json", "checksum", small, "--json");
        command(lab, "checksum late-game.sav", "checksum", large);
        command(lab, "checksum turn2.sav turn3.sav", "checksum", Samples.path("turn2.sav"), small);
        command(lab, "checksum turn3.sav late-game.sav", "checksum", small, large);
        command(
                lab,
                "checksum --chain, 51 saves",
                Stream.concat(Stream.of("checksum", "--chain", chain), saves.stream())
                        .toArray());
        command(lab, "dump late-game.sav", "dump", large);
        command(
                lab,
                "census, 51 saves",
                Stream.concat(Stream.of("census"), saves.stream()).toArray());
        command(
                lab,
                "stability, 51 saves",
                Stream.concat(Stream.of("stability"), saves.stream()).toArray());
        Path trace = lab.folder.resolve("trace.jsonl");
        Random random = new Random(1);
        try (var out = Files.newBufferedWriter(trace)) {
            out.write("{\"build\":\"b\"}\n");
            for (long size = 0, id = 0; size < 1_000_000_000; id++) {
                byte[] region = new byte[64];
                random.nextBytes(region);
                String line = "{\"hook\":\"Game::H" + id % 64 + "\",\"call_id\":" + id
                        + ",\"fpu_cw\":\"0x127f\",\"args\":[{\"t\":\"f32\",\"v\":" + random.nextFloat()
                        + "}],\"side\":{\"r\":{\"before\":{\"hex\":\""
                        + HexFormat.of().formatHex(region) + "\"},\"after\":{\"v\":{\"a\":5,\"b\":1.5}}}}}\n";
                out.write(line);
                size += line.length();
            }
        }
        print(
                "ms for trace, 1 GB in a 128 MB heap",
                median(() -> Tools.run("env", "REPLAYD_JAVA_OPTS=-Xmx128m", REPLAYD.getFirst(), "trace", trace)));
        print(
                "ms for checksum late-game.sav in a 128 MB heap",
                median(() -> Tools.run("env", "REPLAYD_JAVA_OPTS=-Xmx128m", REPLAYD.getFirst(), "checksum", large)));
    }
}
