/** The runner that plays turns by running a program on this host. Only the command line uses it, never the daemon. */
@NullMarked
package sots.replayd.engine;

import org.jspecify.annotations.NullMarked;
