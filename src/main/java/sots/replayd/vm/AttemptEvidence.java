package sots.replayd.vm;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import sots.replayd.recipe.StepListener;
import sots.replayd.screen.Picture;
import sots.replayd.store.AtomicFiles;
import sots.replayd.store.UserFiles;

/** The folder of one attempt. Nothing in it decides a verdict, so it is not synced to disk. */
final class AttemptEvidence implements StepListener {
    static final String FRAME = "failure.png";

    private final Path folder;
    private final LiveView live;
    private final List<String> pictures = new ArrayList<>();
    private @Nullable String expected;

    AttemptEvidence(Path folder, LiveView live) {
        this.folder = folder;
        this.live = live;
        // An attempt that was cut short by a restart may have had this number.
        AtomicFiles.deleteTree(folder);
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot make " + folder + ": " + UserFiles.why(e), e);
        }
    }

    @Override
    public void step(String name, @Nullable String screen) {
        live.step(name);
        expected = screen;
    }

    @Override
    public void saw(Picture picture) {
        live.picture(picture);
    }

    @Override
    public void needsHelp(@Nullable String why) {
        live.help(why);
    }

    @Override
    public void clicked(String screen, Picture picture) {
        String name = String.format(Locale.ROOT, "%02d-%s.jpg", pictures.size() + 1, screen);
        keep(name, picture.thumbnail());
        pictures.add(name);
    }

    void keep(String name, byte[] content) {
        try {
            Files.write(file(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + file(name) + ": " + UserFiles.why(e), e);
        }
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    List<String> pictures() {
        return List.copyOf(pictures);
    }

    String currentStep() {
        return live.step();
    }

    @Nullable
    String expectedScreen() {
        return expected;
    }
}
