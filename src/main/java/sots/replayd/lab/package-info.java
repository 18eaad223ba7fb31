/** The Windows guest over SSH, Proxmox's qm, the click helper, and the lease that protects the guest's own files. */
@NullMarked
package sots.replayd.lab;

import org.jspecify.annotations.NullMarked;
