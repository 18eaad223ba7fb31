/**
 * The shim is the lab's DLL, which hooks functions of the game. This package has its builds, and the files that it
 * reads and writes: shim.cfg, shim.log and the trace of the hooks' calls.
 */
@NullMarked
package sots.replayd.shim;

import org.jspecify.annotations.NullMarked;
