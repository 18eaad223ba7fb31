package sots.replayd.screen;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sots.replayd.store.Blobs;
import sots.replayd.store.Json;
import sots.replayd.store.NotFound;
import sots.replayd.store.Sha;

/** A lab's screen references on disk: {@code screens.json}, and each reference's full PNG by its hash. */
public final class ScreenStore {
    private static final int FORMAT = 1;

    private final Path file;
    private final Blobs images;
    /** A reference never changes, so its PNG is decoded once however often the index is read. */
    private final Map<Reference, Patch> decoded = new ConcurrentHashMap<>();

    public record Reference(Sha image, List<Region> regions) {}

    /** A reference before it is stored. */
    public record Learned(Picture picture, List<Region> regions) {}

    record Index(
            int format, Map<String, List<Reference>> screens, Map<String, Point> clicks, Map<String, Point> answers) {}

    public ScreenStore(Path folder) {
        file = folder.resolve("screens.json");
        images = new Blobs(folder.resolve("images"));
    }

    public Screens read() {
        Index index = index();
        Map<String, List<Patch>> patches = new LinkedHashMap<>();
        index.screens()
                .forEach((name, references) ->
                        patches.put(name, references.stream().map(this::patch).toList()));
        return new Screens(index, patches);
    }

    public Optional<byte[]> png(String screen) {
        return index().screens().getOrDefault(screen, List.of()).stream()
                .findFirst()
                .map(reference -> images.get(reference.image()));
    }

    /** Keeps a calibration, in one write. Taught dialogs stay. */
    public synchronized void replace(Map<String, Learned> learned, Map<String, Point> clicks) {
        Index old = index();
        Map<String, List<Reference>> screens = new LinkedHashMap<>(old.screens());
        learned.forEach((name, reference) -> screens.put(name, List.of(store(reference))));
        Json.write(file, new Index(FORMAT, screens, clicks, old.answers()));
    }

    /** Adds one more look of a screen, and makes it a dialog with that answer if there is one. */
    public synchronized void add(String screen, Learned learned, @Nullable Point answer) {
        Index old = index();
        Map<String, List<Reference>> screens = new LinkedHashMap<>(old.screens());
        screens.merge(
                screen,
                List.of(store(learned)),
                (a, b) -> Stream.concat(a.stream(), b.stream()).toList());
        Map<String, Point> answers = new LinkedHashMap<>(old.answers());
        if (answer != null) {
            answers.put(screen, answer);
        }
        Json.write(file, new Index(FORMAT, screens, old.clicks(), answers));
    }

    public synchronized void forgetDialog(String name) {
        Index old = index();
        Map<String, List<Reference>> screens = new LinkedHashMap<>(old.screens());
        Map<String, Point> answers = new LinkedHashMap<>(old.answers());
        if (answers.remove(name) == null) {
            throw new NotFound("no dialog named " + name + " has been taught");
        }
        screens.remove(name);
        Json.write(file, new Index(FORMAT, screens, old.clicks(), answers));
    }

    private Reference store(Learned learned) {
        return new Reference(images.put(learned.picture().png()), learned.regions());
    }

    private Patch patch(Reference reference) {
        return decoded.computeIfAbsent(
                reference,
                key -> new Patch(Picture.fromPng(key.image().hex(), images.get(key.image())), key.regions()));
    }

    private Index index() {
        return Files.exists(file)
                ? Json.read(file, FORMAT, Index.class)
                : new Index(FORMAT, Map.of(), Map.of(), Map.of());
    }
}
