/** The commands that read saves and traces, and need no daemon. */
@NullMarked
package sots.replayd.cli.offline;

import org.jspecify.annotations.NullMarked;
