package sots.replayd.screen;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.Blobs;
import sots.replayd.store.Json;
import sots.replayd.store.NotFound;
import sots.replayd.store.Sha;
import sots.replayd.store.UserFiles;

/** A lab's screen references on disk: {@code screens.json}, and each picture as a PNG by its hash. */
public final class ScreenStore {
    private final Path folder;
    private final Path file;
    private final Blobs images;
    private final LastMatches lastMatches;

    /** A reference never changes, so its PNG is decoded once however often the index is read. */
    private final Map<Reference, ScreenMatcher> matchers = new ConcurrentHashMap<>();

    private @Nullable Screens screens;
    private List<Object> version = List.of();

    public ScreenStore(Path folder) {
        this.folder = folder;
        file = folder.resolve("screens.json");
        images = new Blobs(folder.resolve("images"));
        lastMatches = new LastMatches(folder.resolve("matches.json"));
    }

    /**
     * The current references. It is cheap enough to call for every picture, so a taught dialog takes effect at once.
     */
    public synchronized Screens read() {
        List<Object> now = version();
        if (screens == null || !now.equals(version)) {
            screens = new Screens(now.isEmpty() ? ScreenIndex.EMPTY : ScreenIndex.read(file, this::picture), this);
            version = now;
        }
        return screens;
    }

    /** Where an attended calibration keeps its confirmations until it is done. */
    public ScreenStore draft() {
        return new ScreenStore(folder.resolve("draft"));
    }

    public LastMatches lastMatches() {
        return lastMatches;
    }

    public byte[] png(Reference reference) {
        return images.get(reference.image());
    }

    /** Keeps a calibration, in one write. Taught dialogs stay. */
    public synchronized void replace(
            Map<String, LearnedScreen> learned, Map<String, Point> clicks, List<Picture> passing) {
        List<Reference> references = new ArrayList<>();
        learned.forEach((screen, look) -> references.add(store(screen, look, null)));
        read().references().stream()
                .filter(reference -> !learned.containsKey(reference.screen()))
                .forEach(references::add);
        write(ScreenIndex.of(
                references,
                clicks,
                passing.stream()
                        .map(picture -> images.put(picture.window().png()))
                        .toList()));
    }

    /** Stores a reference's picture. The reference is not used until {@link #change} adds it to the index. */
    public Reference store(String screen, LearnedScreen learned, @Nullable Point answer) {
        return new Reference(
                screen, images.put(learned.picture().png()), learned.regions(), learned.tolerance(), answer, false);
    }

    public synchronized void change(Consumer<List<Reference>> change) {
        ScreenIndex old = read().index();
        List<Reference> references = new ArrayList<>(old.references());
        change.accept(references);
        write(old.with(references));
    }

    /** @param what names the references in the error, if none matches */
    public void forget(String what, Predicate<Reference> which) {
        change(references -> {
            if (!references.removeIf(which)) {
                throw new NotFound("there is no " + what);
            }
        });
    }

    public synchronized void clear() {
        AtomicFiles.deleteTree(folder);
    }

    public Picture picture(Sha image) {
        return Picture.fromPng(image.hex(), images.get(image));
    }

    public LearnedScreen learned(Reference reference) {
        return LearnedScreen.from(picture(reference.image()), reference.regions())
                .with(reference.tolerance());
    }

    ScreenMatcher matcher(Reference reference) {
        return matchers.computeIfAbsent(reference, key -> learned(key).matcher());
    }

    private void write(ScreenIndex index) {
        Json.write(file, index);
        screens = null;
    }

    private List<Object> version() {
        try {
            BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
            return List.of(found.lastModifiedTime(), found.size());
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + file + ": " + UserFiles.why(e), e);
        }
    }
}
