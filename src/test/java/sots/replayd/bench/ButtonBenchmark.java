package sots.replayd.bench;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import sots.replayd.Pictures;
import sots.replayd.screen.LearnedScreen;
import sots.replayd.screen.Match;
import sots.replayd.screen.Offset;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Region;
import sots.replayd.screen.ScreenLearner;
import sots.replayd.screen.ScreenMatcher;
import sots.replayd.screen.Viewpoint;
import sots.replayd.waiting.Stopwatch;

/**
 * Screen matching on the buttons of real games. The argument is a folder with one folder for each game, which holds
 * {@code buttons.tsv}, {@code frames.tsv} and a strip of 128×48 crops for each button. It exits 1 if a target is missed.
 */
public final class ButtonBenchmark {
    private static final Point CLICK = new Point(64, 24);
    private static final List<Region> BOX = List.of(Region.around(CLICK));

    private final Map<String, int[]> counts = new LinkedHashMap<>();
    private final List<LearnedScreen> references = new ArrayList<>();
    private final List<BufferedImage> allCrops = new ArrayList<>();
    private double worstTrue = 1;
    private double bestFalse;

    private record Row(String launch, String screen, String kind, String hovered) {}

    private record Button(String screen, String name, int x, int y, BufferedImage strip) {
        BufferedImage crop(int row) {
            return strip.getSubimage(0, 48 * row, 128, 48);
        }
    }

    public static void main(String[] arguments) throws IOException {
        ButtonBenchmark benchmark = new ButtonBenchmark();
        try (Stream<Path> games = Files.list(Path.of(arguments[0]))) {
            for (Path game : games.filter(Files::isDirectory).sorted().toList()) {
                benchmark.game(game);
            }
        }
        benchmark.counts.forEach((what, count) -> System.out.println(what + ": " + count[0] + " of " + count[1]));
        System.out.printf(
                "worst score at rest %.2f; best of a wrong button %.2f%n", benchmark.worstTrue, benchmark.bestFalse);
        double millis = benchmark.lookAtTwenty(24);
        double wider = benchmark.lookAtTwenty(64);
        System.out.printf("a look at 20 references: %.1f ms; with the reach of dialogs, %.1f ms%n", millis, wider);
        System.exit(benchmark.passed() && millis <= 10 ? 0 : 1);
    }

    private boolean passed() {
        return counts.get("not calibrated")[0] == 0
                && counts.get("missed at rest")[0] * 100 <= counts.get("missed at rest")[1]
                && counts.entrySet().stream()
                        .noneMatch(count -> count.getKey().startsWith("matched") && count.getValue()[0] > 0);
    }

    private void game(Path folder) throws IOException {
        List<Row> rows = table(folder.resolve("frames.tsv")).stream()
                .map(cells -> new Row(cells[1], cells[2], cells[3], cells[4]))
                .toList();
        List<Button> buttons = new ArrayList<>();
        for (String[] cells : table(folder.resolve("buttons.tsv"))) {
            BufferedImage strip = ImageIO.read(
                    folder.resolve(cells[0] + "-" + cells[1] + ".png").toFile());
            buttons.add(new Button(cells[0], cells[1], Integer.parseInt(cells[2]), Integer.parseInt(cells[3]), strip));
            allCrops.add(strip);
        }
        for (Button button : buttons) {
            List<Picture> own = calibration(button, rows, true);
            Optional<LearnedScreen> learned = ScreenLearner.learn(own.getFirst(), own, BOX)
                    .map(look -> look.apartFrom(calibration(button, rows, false)));
            count("not calibrated", button, learned.isEmpty());
            learned.map(LearnedScreen::matcher).ifPresent(matcher -> {
                references.add(learned.get());
                IntStream.range(0, rows.size())
                        .filter(i -> rows.get(i).launch().equals("test"))
                        .forEach(i -> score(matcher, button, buttons, rows.get(i), i));
            });
        }
    }

    private void score(ScreenMatcher matcher, Button button, List<Button> buttons, Row row, int index) {
        Function<BufferedImage, Match> find = image -> matcher.find(picture(image), Viewpoint.NONE);
        Match match = find.apply(button.crop(index));
        if (!row.screen().equals(button.screen())) {
            // In its first moments a screen may still be sliding or fading over the last one.
            count(
                    row.kind().equals("appear") ? "seen as another screen appears" : "matched on another screen",
                    button,
                    match.found());
        } else if (row.kind().equals("rest")) {
            worstTrue = Math.min(worstTrue, match.score());
            count("missed at rest", button, !match.found());
            Match moved = find.apply(drawn(button.crop(index), 21, -14, 1));
            count(
                    "missed when moved by 21,-14",
                    button,
                    !moved.found() || !moved.offset().equals(match.offset().plus(new Offset(21, -14))));
            count(
                    "matched at half brightness",
                    button,
                    find.apply(drawn(button.crop(index), 0, 0, 0.5f)).found());
        } else if (row.hovered().equals(button.name())) {
            count(
                    "missed under the pointer",
                    button,
                    !matcher.find(picture(button.crop(index)), new Viewpoint(Offset.NONE, CLICK))
                            .found());
        }
        for (Button other : buttons) {
            if (!other.equals(button) && other.screen().equals(row.screen())) {
                Match there = find.apply(other.crop(index));
                // A close neighbour's crop shows this button too, and to find it in its true place is right.
                boolean itself = row.screen().equals(button.screen())
                        && there.offset().equals(new Offset(button.x() - other.x(), button.y() - other.y()));
                bestFalse = itself ? bestFalse : Math.max(bestFalse, there.score());
                count("matched on a neighbouring button", button, there.found() && !itself);
            }
        }
    }

    /** On a window that is tiled with crops, so that every search has lettering to go through, and none finds its own. */
    private double lookAtTwenty(int reach) {
        List<ScreenMatcher> matchers =
                references.stream().map(look -> look.reaching(reach).matcher()).toList();
        BufferedImage window = new BufferedImage(1024, 768, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < 8 * 16; i++) {
            window.getGraphics()
                    .drawImage(
                            allCrops.get(i % allCrops.size()).getSubimage(0, 0, 128, 48),
                            i % 8 * 128,
                            i / 8 * 48,
                            null);
        }
        Picture picture = picture(window);
        double[] times = new double[400];
        for (int look = 0; look < times.length; look++) {
            Stopwatch watch = new Stopwatch();
            for (int i = 0; i < 20; i++) {
                Offset elsewhere = new Offset(128 * ((i + look) % 7) + 5, 48 * (1 + (i + 3 * look) % 13) + 5);
                matchers.get(i % matchers.size()).find(picture, new Viewpoint(elsewhere, null));
            }
            times[look] = watch.elapsed().toNanos() / 1e6;
        }
        Arrays.sort(times);
        return times[times.length / 2];
    }

    private static List<Picture> calibration(Button button, List<Row> rows, boolean own) {
        return IntStream.range(0, rows.size())
                .filter(i -> rows.get(i).launch().startsWith("cal")
                        && rows.get(i).screen().equals(button.screen()) == own)
                .mapToObj(i -> picture(button.crop(i)))
                .toList();
    }

    private void count(String what, Button button, boolean happened) {
        int[] count = counts.computeIfAbsent(what, _ -> new int[2]);
        count[0] += happened ? 1 : 0;
        count[1]++;
        if (happened && System.getenv("VERBOSE") != null) {
            System.out.println(what + ": " + button.screen() + "-" + button.name());
        }
    }

    private static BufferedImage drawn(BufferedImage crop, int right, int down, float brightness) {
        BufferedImage image = new BufferedImage(128, 48, BufferedImage.TYPE_INT_RGB);
        image.getGraphics().drawImage(crop, right, down, null);
        return new java.awt.image.RescaleOp(brightness, 0, null).filter(image, null);
    }

    private static Picture picture(BufferedImage image) {
        return Pictures.of(image.getWidth(), image.getHeight(), image::getRGB);
    }

    private static List<String[]> table(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .toList();
    }
}
