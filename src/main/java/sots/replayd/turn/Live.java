package sots.replayd.turn;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.screen.Picture;

/** What one VM is doing right now. Its worker writes, and any thread reads. */
public final class Live {
    private volatile String step = "";
    private volatile @Nullable Picture picture;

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
}
