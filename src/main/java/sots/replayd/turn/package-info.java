/** One attempt: one input save and one build, played for one turn on one VM. */
@NullMarked
package sots.replayd.turn;

import org.jspecify.annotations.NullMarked;
