package sots.replayd.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import sots.replayd.screen.Point;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;

/** Reads a recipe and checks it. Every error has the file and the line. */
public final class RecipeFile {
    private static final String BUNDLED = "end-turn.yml";
    private static final List<String> STEP_KEYS =
            List.of("screen", "file", "process", "click", "name", "within", "escapes", "watch-last-click", "harmless");

    /** Clear of the click path, of dialogs in the middle, and of the edges, at which a map scrolls. */
    private static final Point PARK = new Point(860, 150);

    private final Map<String, List<Integer>> points;

    private RecipeFile(Map<String, List<Integer>> points) {
        this.points = points;
    }

    public static Recipe read(Recipe.Settings settings) {
        Path file = settings.file();
        if (file != null) {
            return parse(file.getFileName().toString(), UserFiles.text(file), settings.points());
        }
        try (InputStream in = requireNonNull(RecipeFile.class.getResourceAsStream("/recipes/" + BUNDLED))) {
            return parse(BUNDLED, new String(in.readAllBytes(), UTF_8), settings.points());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Recipe parse(String name, String text, Map<String, List<Integer>> points) {
        Node root;
        try {
            root = new Yaml(new LoaderOptions()).compose(new StringReader(text));
        } catch (MarkedYAMLException e) {
            throw new Refusal(name + ":" + (e.getProblemMark().getLine() + 1) + ": not YAML: " + e.getProblem(), e);
        } catch (YAMLException e) {
            throw new Refusal(name + ": not YAML: " + e.getMessage(), e);
        }
        if (root == null) {
            throw new Refusal(name + ": the recipe is empty");
        }
        return new RecipeFile(points).recipe(new YamlValue(name, root));
    }

    private Recipe recipe(YamlValue root) {
        YamlValue.Fields top = root.fields(List.of("version", "launch", "load", "end-turn", "quit", "interruptions"));
        if (top.required("version").number() != 1) {
            throw top.required("version").error("this replayd reads version 1");
        }
        Map<Recipe.Phase, List<Step>> phases = new EnumMap<>(Recipe.Phase.class);
        for (Recipe.Phase phase : Recipe.Phase.values()) {
            YamlValue list = top.required(phase.key());
            List<Step> steps = list.items().stream().map(this::step).toList();
            if (steps.isEmpty() || steps.getLast().click() != null) {
                throw list.error(phase.key() + " must end with a step that waits for the result, and has no click");
            }
            phases.put(phase, steps);
        }
        Map<String, Point> interruptions = new LinkedHashMap<>();
        for (YamlValue item :
                top.optional("interruptions").map(YamlValue::items).orElse(List.of())) {
            YamlValue.Fields fields = item.fields(List.of("screen", "click"));
            interruptions.put(screenName(fields.required("screen")), point(fields.required("click")));
        }
        List<Integer> park = points.getOrDefault("park", List.of());
        return checked(new Recipe(phases, interruptions, park.isEmpty() ? PARK : point("recipe.points.park", park)));
    }

    private static Recipe checked(Recipe recipe) {
        Step first = recipe.steps(Recipe.Phase.LAUNCH).getFirst();
        if (first.awaits() != Step.Awaits.PROCESS) {
            throw new Refusal(first.where() + ": launch must begin with { process: running }");
        }
        for (Step step : recipe.steps(Recipe.Phase.END_TURN)) {
            if (step.harmless()) {
                throw new Refusal(
                        step.where() + ": no click of end-turn is harmless, since a second one may play a second turn");
            }
        }
        Set<String> clicked = new HashSet<>(recipe.interruptions().keySet());
        for (Step step : recipe.clicks()) {
            if (!clicked.add(step.subject())) {
                throw new Refusal(step.where() + ": " + step.subject()
                        + " has a click already; a screen is known by its click, so give this one another name");
            }
        }
        clicked.removeAll(recipe.interruptions().keySet());
        recipe.phases().values().stream().flatMap(List::stream).forEach(step -> {
            if (step.awaits() == Step.Awaits.SCREEN && !clicked.contains(step.subject())) {
                throw new Refusal(step.where() + ": no step clicks on " + step.subject()
                        + ", so it cannot be learned; the screens are " + new TreeSet<>(clicked));
            }
        });
        return recipe;
    }

    private Step step(YamlValue item) {
        YamlValue.Fields fields = item.fields(STEP_KEYS);
        List<Step.Awaits> kinds = Stream.of(Step.Awaits.values())
                .filter(kind ->
                        fields.optional(kind.name().toLowerCase(Locale.ROOT)).isPresent())
                .toList();
        if (kinds.size() != 1) {
            throw item.error("a step waits for exactly one of screen, file and process");
        }
        Step.Awaits awaits = kinds.getFirst();
        String subject = switch (awaits) {
            case SCREEN -> screenName(fields.required("screen"));
            case FILE ->
                fields.required("file").matching("[^\\\\/:*?\"<>|]+", "the name of a file in the saves folder");
            case PROCESS -> fields.required("process").matching("(?i)running", "running");
        };
        if (awaits != Step.Awaits.SCREEN
                && (fields.optional("click").isPresent()
                        || fields.optional("escapes").isPresent())) {
            throw item.error(
                    "input must follow a look at the screen, so only a step with a screen may have click or escapes");
        }
        return new Step(
                item.where(),
                fields.optional("name").map(YamlValue::text).orElse(subject),
                awaits,
                subject,
                fields.optional("within")
                        .map(value -> value.oneOf(Step.Within.class))
                        .orElse(Step.Within.MENU),
                fields.optional("click").map(this::click).orElse(null),
                fields.optional("escapes").map(YamlValue::number).orElse(0),
                fields.optional("watch-last-click").map(YamlValue::flag).orElse(false),
                fields.optional("harmless").map(YamlValue::flag).orElse(false));
    }

    private Step.Click click(YamlValue value) {
        if (value.isList()) {
            return new Step.At(point(value));
        }
        String name = value.matching("[A-Za-z][\\w-]*", "[x, y] or the name of one of recipe.points")
                .toLowerCase(Locale.ROOT);
        List<Integer> placed = points.getOrDefault(name, List.of());
        return placed.isEmpty() ? new Step.Unplaced(name) : new Step.At(point("recipe.points." + name, placed));
    }

    private static Point point(YamlValue value) {
        return point(
                value.where(), value.items().stream().map(YamlValue::number).toList());
    }

    private static Point point(String where, List<Integer> numbers) {
        if (numbers.size() != 2) {
            throw new Refusal(where + ": expected [x, y], found " + numbers);
        }
        try {
            return new Point(numbers.getFirst(), numbers.get(1));
        } catch (Refusal e) {
            throw new Refusal(where + ": " + e.getMessage(), e);
        }
    }

    private static String screenName(YamlValue value) {
        return value.matching("[A-Za-z0-9][\\w.-]{0,63}", "a name of letters, digits and dashes")
                .toLowerCase(Locale.ROOT);
    }
}
