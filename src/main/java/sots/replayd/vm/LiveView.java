package sots.replayd.vm;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.screen.Picture;

/** What one VM is doing right now. Its worker writes, and any thread reads. */
public final class LiveView {
    private volatile String step = "";
    private volatile @Nullable Picture picture;
    private volatile @Nullable String help;
    private volatile Runnable onHelp = () -> {};

    public String step() {
        return step;
    }

    public void step(String name) {
        step = name;
    }

    public Optional<Picture> picture() {
        return Optional.ofNullable(picture);
    }

    public void picture(@Nullable Picture seen) {
        picture = seen;
    }

    /** Why the step may need a person, while it does. */
    public Optional<String> help() {
        return Optional.ofNullable(help);
    }

    void help(@Nullable String why) {
        if (!Objects.equals(help, why)) {
            help = why;
            onHelp.run();
        }
    }

    /** Called on the worker's thread whenever {@link #help()} has changed. */
    public void onHelp(Runnable listener) {
        onHelp = listener;
    }
}
