/** A save as a tree of named nodes, its digests under a policy, and the differences between two such trees. */
@NullMarked
package sots.replayd.checksum;

import org.jspecify.annotations.NullMarked;
