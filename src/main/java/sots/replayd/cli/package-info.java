/** The entry point, and the commands that start servers. */
@NullMarked
package sots.replayd.cli;

import org.jspecify.annotations.NullMarked;
