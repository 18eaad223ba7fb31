package sots.replayd.screen;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A reference in memory: a screen's picture, the regions that it is recognized by, and how much they may vary. */
public final class LearnedScreen {
    /** How far the window may be from where it was last seen. */
    static final int REACH = 24;

    private static final int SAME_PLACE = 2;
    private static final int DRIFT = 64;
    private static final double LEAST_SCORE = 0.7;

    /** How far below its worst frame a reference's threshold lies, where no other screen comes close. */
    private static final double SLACK = 0.2;

    /** Lettering that scores within this of the worst true frame is the same lettering. */
    private static final double LEAST_MARGIN = 0.06;

    private final Picture picture;
    private final List<Region> regions;
    private final List<Lettering> buttons;
    private final double worstScore;
    private final Tolerance tolerance;

    private LearnedScreen(
            Picture picture, List<Region> regions, List<Lettering> buttons, double worstScore, Tolerance tolerance) {
        this.picture = picture;
        this.regions = regions;
        this.buttons = buttons;
        this.worstScore = worstScore;
        this.tolerance = tolerance;
    }

    public static LearnedScreen from(Picture picture, List<Region> regions) {
        return from(picture, regions, List.of(picture));
    }

    /** @param frames every frame that shows the screen, aligned with the picture */
    static LearnedScreen from(Picture picture, List<Region> regions, List<Picture> frames) {
        List<Lettering> buttons = buttons(picture, regions);
        double worst = 1;
        List<Lighting> lighting = new ArrayList<>();
        for (Lettering button : buttons) {
            List<Shade> shades = new ArrayList<>();
            for (Picture frame : frames) {
                worst = Math.min(worst, button.score(frame, new Luma(frame, button.bounds()), Offset.NONE, null));
                shades.add(button.shade(frame, Offset.NONE, null));
            }
            lighting.add(Lighting.of(shades));
        }
        double score = Math.max(LEAST_SCORE, worst - SLACK);
        return new LearnedScreen(picture, regions, buttons, worst, new Tolerance(score, REACH, DRIFT, lighting));
    }

    /** Tiles that fit into one box around a click are one button. */
    private static List<Lettering> buttons(Picture picture, List<Region> regions) {
        List<List<Region>> groups = new ArrayList<>();
        for (Region region : regions) {
            List<Region> last = groups.isEmpty() ? List.of() : groups.getLast();
            if (last.isEmpty()
                    || !Region.enclosing(List.of(Region.enclosing(last), region))
                            .fitsOneButton()) {
                groups.add(new ArrayList<>());
            }
            groups.getLast().add(region);
        }
        return groups.stream().map(group -> new Lettering(picture, group)).toList();
    }

    /**
     * A copy that is strict enough not to match those pictures. Similar lettering raises the threshold, and the same
     * lettering nearby narrows the search. A picture with the same lettering in the same place still matches.
     */
    public LearnedScreen apartFrom(List<Picture> others) {
        LearnedScreen strict = this;
        for (Picture other : others) {
            LearnedScreen before;
            do {
                before = strict;
                strict = before.apartFrom(other);
            } while (strict.tolerance.reach() < before.tolerance.reach());
        }
        return strict;
    }

    private LearnedScreen apartFrom(Picture other) {
        Match match = with(tolerance.withScore(tolerance.score() - SLACK / 2)).find(other);
        int distance = match.offset().distanceTo(Offset.NONE);
        if (!match.found()) {
            return this;
        }
        if (match.score() < worstScore - LEAST_MARGIN) {
            double halfway = (match.score() + worstScore) / 2;
            return with(tolerance.withScore(Math.max(tolerance.score(), halfway)));
        }
        return distance > SAME_PLACE ? reaching(distance / 2) : this;
    }

    /**
     * A copy that treats its buttons' colours in those pictures as "not ready", where they differ from the usual ones.
     */
    public LearnedScreen unlitIn(List<Picture> pictures) {
        List<Lighting> lighting = new ArrayList<>(tolerance.lighting());
        for (Picture other : pictures) {
            if (reaching(0).find(other).found()) {
                for (int i = 0; i < buttons.size(); i++) {
                    lighting.set(i, lighting.get(i).apartFrom(buttons.get(i).shade(other, Offset.NONE, null)));
                }
            }
        }
        return with(tolerance.withLighting(lighting));
    }

    /** Whether the buttons have about the same colours in both. */
    boolean litLike(LearnedScreen other) {
        return IntStream.range(0, buttons.size())
                .allMatch(i -> tolerance
                        .lighting()
                        .get(i)
                        .isLike(other.tolerance.lighting().get(i)));
    }

    public LearnedScreen reaching(int reach) {
        return with(tolerance.withReach(reach));
    }

    LearnedScreen with(Tolerance other) {
        return new LearnedScreen(picture, regions, buttons, worstScore, other);
    }

    /** Whether that picture has the same lettering, not clearly greyed, over any background. */
    public boolean isAlsoIn(Picture other) {
        List<Lighting> lighting =
                tolerance.lighting().stream().map(Lighting::withoutUnlit).toList();
        return with(tolerance.withDrift(255).withLighting(lighting)).find(other).found();
    }

    /** Holds no picture, so it is cheap to keep. */
    public ScreenMatcher matcher() {
        return new LetteringMatcher(buttons, tolerance);
    }

    /** Searches a picture in which the window is where it was when this was learned. */
    public Match find(Picture other) {
        return matcher().find(other, Viewpoint.NONE);
    }

    public Picture picture() {
        return picture;
    }

    public List<Region> regions() {
        return regions;
    }

    public Tolerance tolerance() {
        return tolerance;
    }
}
