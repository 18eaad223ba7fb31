/** What the simulated game does to a save. Everything here is a pure function. */
@NullMarked
package sots.replayd.sim.rules;

import org.jspecify.annotations.NullMarked;
