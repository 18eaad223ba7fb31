/** The runner that plays turns in the real game, on a Windows VM. */
@NullMarked
package sots.replayd.vm;

import org.jspecify.annotations.NullMarked;
