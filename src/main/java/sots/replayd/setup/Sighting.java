package sots.replayd.setup;

import java.util.List;
import java.util.Optional;
import sots.replayd.screen.LearnedScreen;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Region;
import sots.replayd.screen.ScreenLearner;

/**
 * One time that calibration watched a screen at rest. Its pictures are aligned to the window.
 *
 * @param boxes the first is around the click
 * @param frames cropped to the boxes
 */
record Sighting(Point click, List<Region> boxes, Picture picture, List<Picture> frames) {
    /** Empty if the box around the click has no lettering that stays the same in all of them. */
    static Optional<LearnedScreen> learn(List<Sighting> sightings) {
        Sighting last = sightings.getLast();
        return ScreenLearner.learn(
                last.picture,
                sightings.stream().flatMap(sighting -> sighting.frames.stream()).toList(),
                last.boxes);
    }

    /** The same boxes in one other picture. */
    Sighting in(Picture other) {
        return new Sighting(click, boxes, other, List.of(other));
    }
}
