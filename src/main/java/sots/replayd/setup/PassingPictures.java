package sots.replayd.setup;

import java.util.ArrayList;
import java.util.List;
import sots.replayd.screen.Picture;

/** A few pictures from all along one wait, such as the loading screen or the map with its buttons greyed. */
final class PassingPictures {
    private static final int MOST = 6;

    private final List<Picture> pictures = new ArrayList<>();
    private int offered;
    private int every = 1;

    void offer(Picture picture) {
        if (offered++ % every == 0) {
            pictures.add(picture);
        }
        if (pictures.size() > MOST) {
            for (int i = MOST - 1; i > 0; i -= 2) {
                pictures.remove(i);
            }
            every *= 2;
        }
    }

    List<Picture> pictures() {
        return List.copyOf(pictures);
    }
}
