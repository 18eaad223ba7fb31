/** The simulated lab: Windows guests behind SSH, a Proxmox {@code qm}, and a small game. See docs/simulator.md. */
@NullMarked
package sots.replayd.sim;

import org.jspecify.annotations.NullMarked;
