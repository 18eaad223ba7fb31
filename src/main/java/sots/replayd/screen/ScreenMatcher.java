package sots.replayd.screen;

/** Looks for one reference in a picture. */
public interface ScreenMatcher {
    Match find(Picture picture, Viewpoint viewpoint);
}
