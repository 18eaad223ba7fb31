/** Builds of the shim, and the files that it reads and writes: shim.cfg, shim.log and the trace. */
@NullMarked
package sots.replayd.shim;

import org.jspecify.annotations.NullMarked;
