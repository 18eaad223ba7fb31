/** Proxmox's qm: whether a VM runs, and pictures of its screen. */
@NullMarked
package sots.replayd.lab.hypervisor;

import org.jspecify.annotations.NullMarked;
