package sots.replayd.screen;

import java.util.List;

/**
 * How far a picture may be from a reference and still match it.
 *
 * @param score the least correlation of the lettering
 * @param reach how many pixels it may have moved
 * @param drift how far, of 255, a colour may be from those seen
 * @param lighting one for each button of the reference
 */
public record Tolerance(double score, int reach, int drift, List<Lighting> lighting) {
    Tolerance withScore(double other) {
        return new Tolerance(other, reach, drift, lighting);
    }

    Tolerance withReach(int other) {
        return new Tolerance(score, other, drift, lighting);
    }

    Tolerance withDrift(int other) {
        return new Tolerance(score, reach, other, lighting);
    }

    Tolerance withLighting(List<Lighting> other) {
        return new Tolerance(score, reach, drift, other);
    }
}
