/** Atomic writes, files by hash, and the layout of the home folder. */
@NullMarked
package sots.replayd.store;

import org.jspecify.annotations.NullMarked;
