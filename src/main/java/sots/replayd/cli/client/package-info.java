/** The commands that call the daemon's REST API. */
@NullMarked
package sots.replayd.cli.client;

import org.jspecify.annotations.NullMarked;
