/** Record, verify, bisect and sweep. Each is a pure function from the attempts so far to the next ones or a verdict. */
@NullMarked
package sots.replayd.plan;

import org.jspecify.annotations.NullMarked;
