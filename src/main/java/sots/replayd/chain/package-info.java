/** Chains: one root for each turn, with the saves and the build that made them. */
@NullMarked
package sots.replayd.chain;

import org.jspecify.annotations.NullMarked;
