package sots.replayd.setup;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Region;
import sots.replayd.screen.ScreenLearner;
import sots.replayd.waiting.Stopwatch;

/** Watches the boxes around a screen's buttons until their lettering has been steady for long enough. */
final class ButtonWatch {
    /** Enough frames to catch a glow or a looping background at different moments. */
    private static final int LEAST_FRAMES = 8;

    private static final int MOST_FRAMES = 16;
    private static final int FRAMES_TO_NOTICE = 3;

    /** After this many times {@code pace.still}, colours that still drift are accepted. */
    private static final int PATIENCE = 3;

    private final Point click;
    private final List<Region> boxes;
    private final Duration still;
    private final List<Sample> frames = new ArrayList<>();
    private final Stopwatch lettered = new Stopwatch();

    private record Sample(Picture crop, Stopwatch age) {}

    ButtonWatch(Point click, List<Region> boxes, Duration still) {
        this.click = click;
        this.boxes = boxes;
        this.still = still;
    }

    ButtonWatch with(Region box) {
        return new ButtonWatch(
                click, Stream.concat(boxes.stream(), Stream.of(box)).toList(), still);
    }

    Point click() {
        return click;
    }

    /** @param picture aligned to the window */
    void add(Picture picture) {
        Picture crop = picture.cropped(Region.enclosing(boxes));
        List<Picture> newest = Stream.concat(
                        frames.stream()
                                .skip(Math.max(0, frames.size() - FRAMES_TO_NOTICE + 1))
                                .map(Sample::crop),
                        Stream.of(crop))
                .toList();
        if (!ScreenLearner.keepsLettering(newest, boxes.getFirst())) {
            frames.clear();
            lettered.restart();
        }
        if (frames.isEmpty() || frames.getLast().age().past(still.dividedBy(MOST_FRAMES))) {
            frames.add(new Sample(crop, new Stopwatch()));
        }
        while (frames.size() > LEAST_FRAMES && frames.get(1).age().past(still)) {
            frames.remove(0);
        }
    }

    /** Whether the box around the click has had the same lettering in the last looks. */
    boolean seesLettering() {
        return frames.size() > 1;
    }

    boolean hasSeenItForLong() {
        return hasSeenItFor(still.multipliedBy(PATIENCE));
    }

    boolean hasSeenItFor(Duration time) {
        return seesLettering() && lettered.past(time);
    }

    /** @param picture the one that was added last */
    Optional<Sighting> atRest(Picture picture) {
        if (frames.size() < LEAST_FRAMES || !frames.getFirst().age().past(still)) {
            return Optional.empty();
        }
        List<Picture> crops = frames.stream().map(Sample::crop).toList();
        Sighting sighting = new Sighting(click, boxes, picture, crops);
        boolean everyBox = boxes.stream()
                .allMatch(box ->
                        ScreenLearner.keepsLettering(crops, box) || !ScreenLearner.hasLettering(picture, List.of(box)));
        return Sighting.learn(List.of(sighting))
                .filter(learned -> hasSeenItForLong() || (everyBox && ScreenLearner.atRest(learned, crops)))
                .map(_ -> sighting);
    }
}
