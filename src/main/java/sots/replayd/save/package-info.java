/** The bytes of a save to items, and back. Structure decides where an item ends; hints only name its type. */
@NullMarked
package sots.replayd.save;

import org.jspecify.annotations.NullMarked;
