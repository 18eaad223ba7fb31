/**
 * A lease is the exclusive right to change a guest. Every change is journalled, so that the guest's own files can be
 * put back.
 */
@NullMarked
package sots.replayd.lab.lease;

import org.jspecify.annotations.NullMarked;
