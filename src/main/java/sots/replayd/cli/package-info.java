/** The replayd command. */
@NullMarked
package sots.replayd.cli;

import org.jspecify.annotations.NullMarked;
