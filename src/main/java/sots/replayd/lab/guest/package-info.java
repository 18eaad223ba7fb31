/** One Windows VM: its files, its processes and its scheduled tasks. */
@NullMarked
package sots.replayd.lab.guest;

import org.jspecify.annotations.NullMarked;
