/**
 * Pictures of the VM's screen, and recognizing the game's screens in them. A reference is a stored picture of a screen.
 * It is matched by its lettering: the edges of the text on its buttons.
 */
@NullMarked
package sots.replayd.screen;

import org.jspecify.annotations.NullMarked;
