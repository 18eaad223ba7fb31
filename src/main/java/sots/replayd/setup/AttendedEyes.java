package sots.replayd.setup;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sots.replayd.recipe.Recipe;
import sots.replayd.recipe.Step;
import sots.replayd.screen.Patch;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.waiting.Look;

/** Finds a screen when the operator says that it is there, or when it looks as it did the time they said so. */
final class AttendedEyes extends LearningEyes {
    private static final Duration OPERATORS_TIME = Duration.ofMinutes(30);

    private final Operator operator;
    private final Duration still;
    private final Map<String, Patch> confirmed;
    private @Nullable Step watching;
    private @Nullable Settling settling;

    /** @param confirmed shared by the attempts of one calibration, so that the second turn asks nothing again */
    AttendedEyes(
            Recipe recipe, Map<String, Point> clicks, Duration still, Operator operator, Map<String, Patch> confirmed) {
        super(recipe, clicks);
        this.still = still;
        this.operator = operator;
        this.confirmed = confirmed;
    }

    @Override
    public Look<Picture> look(Step step, Picture picture, @Nullable Point pointer) {
        String screen = step.subject();
        Step clicking = recipe.clickOn(screen);
        if (!step.equals(watching)) {
            watching = step;
            ask(clicking, null);
        }
        if (settling == null) {
            Optional<Point> answer = operator.answer();
            answer.ifPresent(point -> clicks.put(screen, point));
            Patch known = confirmed.get(screen);
            if (answer.isEmpty() && (known == null || !known.matches(picture, pointer))) {
                return Look.notYet("nobody confirmed it in the dashboard");
            }
            operator.dismiss();
            settling = new Settling(clicking, clickOn(screen), pointer, still);
        }
        settling.update(picture);
        if (!settling.watchedLongEnough()) {
            return Look.notYet("it was being watched for movement");
        }
        Optional<Sighting> sighting = settling.sighting(picture);
        if (sighting.isEmpty()) {
            confirmed.remove(screen);
            ask(clicking, "Nothing around that click stays still and has detail. Put it on the button's lettering.");
            return Look.notYet("nothing around the click stayed still");
        }
        sightings.add(sighting.get());
        confirmed.put(screen, new Patch(picture, sighting.get().regions()));
        return Look.met(picture);
    }

    private void ask(Step clicking, @Nullable String problem) {
        settling = null;
        String screen = clicking.subject();
        operator.ask(screen, clicking.name(), clicks.get(screen), confirmed.containsKey(screen), problem);
    }

    @Override
    public Duration patience(Duration deadline) {
        return deadline.plus(OPERATORS_TIME);
    }
}
