/** Pictures of the VM's screen, the references that a lab has learned, and matching the two. */
@NullMarked
package sots.replayd.screen;

import org.jspecify.annotations.NullMarked;
