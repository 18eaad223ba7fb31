package sots.replayd.bench;

import static sots.replayd.bench.Timing.REPLAYD;
import static sots.replayd.bench.Timing.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import sots.replayd.Samples;
import sots.replayd.TestLab;
import sots.replayd.Tools;
import sots.replayd.save.Save;
import sots.replayd.save.SaveReader;
import sots.replayd.save.SaveWriter;
import sots.replayd.sim.SimSettings;
import sots.replayd.sim.rules.Rules;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Sha;

/** Times the real {@code ./replayd} on an engine that only copies a prepared save, so that nearly all the time is ours. */
public final class EngineBenchmark {

    private EngineBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Tools.run(REPLAYD.getFirst(), "--version");
        Path folder = Files.createTempDirectory("replayd-engines");
        try (TestLab lab = TestLab.bare(folder, SimSettings.defaults())) {
            time(lab, "turn1.sav", 50);
            time(lab, "late-game.sav", 10);
        }
        AtomicFiles.deleteTree(folder);
        System.exit(0);
    }

    private static void time(TestLab lab, String seed, int turns) {
        Path chain = lab.folder.resolve(seed + ".json");
        List<Path> saves = new ArrayList<>();
        List<Path> outputs = new ArrayList<>();
        Save save = SaveReader.standard().read(seed, Samples.bytes(seed));
        for (int turn = 0; turn <= turns; turn++) {
            byte[] file = SaveWriter.gzip(save);
            saves.add(lab.file(seed + "-" + turn, file));
            save = Rules.play(Rules.load(save), Rules.STOCK_CONTROL_WORD, 0);
            Save written = Rules.load(save);
            outputs.add(lab.file("good/" + Sha.of(file), SaveWriter.gzip(written)));
            lab.file("off/" + Sha.of(file), SaveWriter.gzip(Rules.spend(written, 1)));
        }
        lab.cli(Stream.concat(Stream.of("checksum", "--record-chain", chain), saves.stream())
                .toArray());
        Path script = lab.file("engine", "cp \"$1/$(sha256sum <\"$2\" | cut -c1-64)\" \"$3\"\n");
        Function<String, String> engine = kind -> "sh " + script + " " + lab.folder.resolve(kind) + " {input} {output}";
        Path rules = lab.file("rules.yml", "- { path: /Sim/players/*/Sav, why: known }");

        command(lab, seed + ": MATCH", "verify", chain, "--engine", engine.apply("good"));
        command(
                lab,
                seed + ": ACCEPTED in every turn",
                "verify",
                chain,
                "--engine",
                engine.apply("off"),
                "--accept",
                rules);
        command(
                lab,
                seed + ": --keep-going, every turn differs",
                "verify",
                chain,
                "--engine",
                engine.apply("off"),
                "--keep-going");
        command(
                lab,
                seed + ": checksum --chain --mask resave",
                Stream.concat(
                                Stream.of("checksum", "--chain", chain, "--mask", "resave"),
                                outputs.stream().limit(turns))
                        .toArray());
    }
}
