/** What all parts of the lab share: its settings, its faults, paths on a guest, and programs on this host. */
@NullMarked
package sots.replayd.lab;

import org.jspecify.annotations.NullMarked;
