/**
 * Reads and writes saves. A save is a tree of tagged items: a leaf holds a value, and a frame holds more items. The
 * file gives no types, so they come from hints or from guesses.
 */
@NullMarked
package sots.replayd.save;

import org.jspecify.annotations.NullMarked;
