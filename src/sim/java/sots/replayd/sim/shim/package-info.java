/** The simulated shim: its JSON "DLL", its configuration, its log and its trace. */
@NullMarked
package sots.replayd.sim.shim;

import org.jspecify.annotations.NullMarked;
