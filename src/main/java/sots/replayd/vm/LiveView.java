package sots.replayd.vm;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import sots.replayd.screen.Picture;

/** What one VM is doing right now. Its worker writes, and any thread reads. */
final class LiveView {
    private volatile @Nullable Integer turn;
    private volatile String step = "";
    private volatile @Nullable Picture picture;
    private volatile @Nullable String help;
    private Consumer<Optional<String>> onHelp = why -> {};

    @Nullable
    Integer turn() {
        return turn;
    }

    void turn(@Nullable Integer playing) {
        turn = playing;
    }

    String step() {
        return step;
    }

    void step(String name) {
        step = name;
    }

    Optional<Picture> picture() {
        return Optional.ofNullable(picture);
    }

    void picture(@Nullable Picture seen) {
        picture = seen;
    }

    /** Why the step may need a person, while it does. */
    Optional<String> help() {
        return Optional.ofNullable(help);
    }

    void help(@Nullable String why) {
        if (!Objects.equals(help, why)) {
            help = why;
            onHelp.accept(Optional.ofNullable(why));
        }
    }

    /** The listener is called on the worker's thread whenever {@link #help()} has changed. */
    void onHelp(Consumer<Optional<String>> listener) {
        onHelp = listener;
    }
}
