/** The simulator's SSH servers and their keys. */
@NullMarked
package sots.replayd.sim.ssh;

import org.jspecify.annotations.NullMarked;
