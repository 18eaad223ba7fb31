package sots.replayd.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.Name;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.OriginTrackedMapPropertySource;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.origin.Origin;
import org.springframework.boot.origin.PropertySourceOrigin;
import org.springframework.boot.origin.TextResourceOrigin;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.ClassPathResource;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import sots.replayd.lab.LabSettings;
import sots.replayd.recipe.Recipe;
import sots.replayd.save.SaveReader;
import sots.replayd.store.Refusal;
import sots.replayd.store.UserFiles;

/** A lab's configuration file, over the defaults. A wrong key or value is refused in one line, with its place. */
public record LabConfig(LabSettings lab, Recipe.Settings recipe, SaveReader reader, List<String> notifyCommand) {
    record Document(
            LabSettings.Hypervisor hypervisor,
            @Nullable List<LabSettings.VmSettings> vms,
            LabSettings.Game game,
            LabSettings.Helper helper,
            LabSettings.Deadlines deadlines,
            LabSettings.Pace pace,
            LabSettings.@Nullable LeaseCommand lease,
            LabSettings.TraceCmpTool tracecmp,
            @Nullable RecipeKeys recipe,
            @Nullable ReaderKeys reader,
            @Name("notify") @Nullable NotifyKeys notification) {}

    record NotifyKeys(List<String> command) {
        NotifyKeys {
            // Its failures are only logged, so this likely slip would otherwise go unseen.
            if (!command.isEmpty() && command.getFirst().contains(" ") && !Files.exists(Path.of(command.getFirst()))) {
                throw new Refusal(
                        "notify.command is a program and its arguments as a list, such as [sh, -c, 'cat >> runs.jsonl']");
            }
        }
    }

    record ReaderKeys(String hints) {}

    record RecipeKeys(@Nullable String file, @Nullable Map<String, List<Integer>> points) {}

    public static LabConfig read(Path file) {
        String text = UserFiles.text(file);
        try {
            Document document = bind(text);
            LabSettings lab = new LabSettings(
                    document.hypervisor(),
                    requireNonNullElse(document.vms(), List.of()),
                    document.game(),
                    document.helper(),
                    document.deadlines(),
                    document.pace(),
                    requireNonNullElse(document.lease(), new LabSettings.LeaseCommand(List.of())),
                    document.tracecmp());
            RecipeKeys recipe = requireNonNullElse(document.recipe(), new RecipeKeys(null, null));
            Map<String, List<Integer>> points = new HashMap<>();
            requireNonNullElse(recipe.points(), Map.<String, List<Integer>>of())
                    .forEach((name, point) -> points.put(name.toLowerCase(Locale.ROOT), point));
            Path hints = beside(
                    file, document.reader() == null ? null : document.reader().hints());
            SaveReader reader = hints == null
                    ? SaveReader.standard()
                    : SaveReader.standard().withCorrections(hints.toString(), UserFiles.text(hints));
            return new LabConfig(
                    lab,
                    new Recipe.Settings(beside(file, recipe.file()), points),
                    reader,
                    document.notification() == null
                            ? List.of()
                            : document.notification().command());
        } catch (MarkedYAMLException e) {
            boolean escape = String.valueOf(e.getProblem()).contains("escape");
            throw new Refusal(
                    file + ":" + (e.getProblemMark().getLine() + 1) + ": " + e.getProblem()
                            + (escape ? "; put no double quotes around a Windows path" : ""),
                    e);
        } catch (BindException e) {
            throw new Refusal(file + explain(e), e);
        } catch (YAMLException | Refusal | IOException e) {
            throw new Refusal(file + ": " + e.getMessage(), e);
        }
    }

    /** A relative path is taken from the configuration's folder. */
    private static @Nullable Path beside(Path config, @Nullable String path) {
        return path == null || path.isEmpty() ? null : config.toAbsolutePath().resolveSibling(path);
    }

    private static Document bind(String text) throws IOException {
        YamlPropertySourceLoader yaml = new YamlPropertySourceLoader();
        List<PropertySource<?>> sources = new ArrayList<>();
        for (PropertySource<?> source : yaml.load("lab", new ByteArrayResource(text.getBytes(UTF_8)))) {
            sources.add(withoutBlanks(source));
        }
        sources.addAll(yaml.load("defaults", new ClassPathResource("lab-defaults.yml")));
        return new Binder(ConfigurationPropertySources.from(sources))
                .bindOrCreate("", Bindable.of(Document.class), new NoUnboundElementsBindHandler(BindHandler.DEFAULT));
    }

    /** A key with nothing after it, as the example has, is a key left out. */
    private static PropertySource<?> withoutBlanks(PropertySource<?> source) {
        Map<String, Object> values = new LinkedHashMap<>(((MapPropertySource) source).getSource());
        values.values().removeIf(value -> value == null || value.toString().isEmpty());
        return new OriginTrackedMapPropertySource(source.getName(), values);
    }

    private static String explain(BindException e) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(e);
        if (cause instanceof UnboundConfigurationPropertiesException unbound) {
            ConfigurationProperty first =
                    unbound.getUnboundProperties().iterator().next();
            return line(first) + ": unknown key " + first.getName() + "; docs/configuration.md lists the keys";
        }
        ConfigurationProperty property = e.getProperty();
        if (cause instanceof Refusal || property == null) {
            return ": " + cause.getMessage();
        }
        return line(property) + ": \"" + property.getValue() + "\" is not a value for " + property.getName()
                + "; see docs/configuration.md";
    }

    private static String line(ConfigurationProperty property) {
        Origin origin = property.getOrigin();
        if (origin instanceof PropertySourceOrigin wrapped) {
            origin = wrapped.getOrigin();
        }
        return origin instanceof TextResourceOrigin text && text.getLocation() != null
                ? ":" + (text.getLocation().getLine() + 1)
                : "";
    }
}
