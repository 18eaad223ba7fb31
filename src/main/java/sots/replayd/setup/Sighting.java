package sots.replayd.setup;

import java.util.List;
import sots.replayd.screen.Picture;
import sots.replayd.screen.Point;
import sots.replayd.screen.Region;

/**
 * One time that calibration found a screen.
 *
 * @param regions the tiles that stayed still and have something to recognise
 */
record Sighting(String screen, Point click, Picture picture, List<Region> regions) {}
