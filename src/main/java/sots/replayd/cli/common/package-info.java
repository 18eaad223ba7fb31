/** What every command has: its caller, and the ways to print. */
@NullMarked
package sots.replayd.cli.common;

import org.jspecify.annotations.NullMarked;
