package sots.replayd.screen;

import java.util.List;

/**
 * Finds a reference by the correlation of its gradients, and tells an enabled button from a dimmed one by its colours.
 */
final class LetteringMatcher implements ScreenMatcher {
    /** A score above this may be one pixel off the true place, so the neighbouring offsets are tried too. */
    private static final double NEAR_MISS = 0.4;

    private static final double EXACT = 0.98;
    private static final List<Offset> STEPS =
            List.of(new Offset(1, 0), new Offset(-1, 0), new Offset(0, 1), new Offset(0, -1));

    private final List<Lettering> buttons;
    private final EdgeProbes probes;
    private final Tolerance tolerance;

    /** All buttons must be there, and at one offset. The first is searched for. */
    LetteringMatcher(List<Lettering> buttons, Tolerance tolerance) {
        this.buttons = buttons;
        this.probes = new EdgeProbes(buttons.getFirst());
        this.tolerance = tolerance;
    }

    @Override
    public Match find(Picture picture, Viewpoint viewpoint) {
        Offset centre = viewpoint.window();
        Luma luma = new Luma(picture, buttons.getFirst().bounds(), centre, tolerance.reach() + 1);
        Match best = at(picture, luma, centre, viewpoint);
        // A match at the expected place wins, even if a button nearby has the same lettering.
        if (best.found() && best.score() >= EXACT) {
            return best;
        }
        for (Offset candidate : probes.candidates(luma, centre, tolerance.reach())) {
            Match match = at(picture, luma, candidate, viewpoint);
            if (match.score() > NEAR_MISS && match.score() < EXACT) {
                for (Offset step : STEPS) {
                    match = better(match, at(picture, luma, candidate.plus(step), viewpoint), centre);
                }
            }
            best = better(best, match, centre);
        }
        return best;
    }

    private static Match better(Match a, Match b, Offset centre) {
        if (a.offset().distanceTo(b.offset()) <= 2) {
            return b.score() > a.score() ? b : a;
        }
        if (a.found() && b.found() && Math.abs(a.score() - b.score()) < 1 - EXACT) {
            return b.offset().distanceTo(centre) < a.offset().distanceTo(centre) ? b : a;
        }
        return Match.BETTER_LAST.compare(b, a) > 0 ? b : a;
    }

    private Match at(Picture picture, Luma first, Offset offset, Viewpoint viewpoint) {
        double worst = 1;
        Match.Quality kind = offset.equals(viewpoint.window()) ? Match.Quality.SURE : Match.Quality.LIKELY;
        for (int i = 0; i < buttons.size() && kind != Match.Quality.ABSENT; i++) {
            Lettering button = buttons.get(i);
            Luma luma = i == 0 ? first : new Luma(picture, button.bounds(), offset, 0);
            Point pointer = null;
            double score = button.score(picture, luma, offset, null);
            int toPointer = viewpoint.pointer() == null
                    ? Integer.MAX_VALUE
                    : button.bounds().distanceTo(viewpoint.pointer().plus(offset.reversed()));
            if (score < tolerance.score() && toPointer < Point.POINTER_SIZE) {
                pointer = viewpoint.pointer();
                score = Math.max(score, button.score(picture, luma, offset, pointer));
            }
            worst = Math.min(worst, score);
            Match.Quality judged = score < tolerance.score()
                    ? Match.Quality.ABSENT
                    : tolerance
                            .lighting()
                            .get(i)
                            .judge(button.shade(picture, offset, pointer), tolerance.drift(), toPointer == 0);
            kind = judged.compareTo(kind) < 0 ? judged : kind;
        }
        return new Match(kind, worst, offset);
    }
}
