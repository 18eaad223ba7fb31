/** The one wait loop, its clock, and the signal that stops it. */
@NullMarked
package sots.replayd.waiting;

import org.jspecify.annotations.NullMarked;
