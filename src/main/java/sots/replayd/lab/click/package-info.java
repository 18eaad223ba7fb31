/** The programs on the guest's desktop that move the mouse. */
@NullMarked
package sots.replayd.lab.click;

import org.jspecify.annotations.NullMarked;
