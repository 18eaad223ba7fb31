/** Draws the simulated desktop into a PPM, with no need of system fonts. */
@NullMarked
package sots.replayd.sim.display;

import org.jspecify.annotations.NullMarked;
