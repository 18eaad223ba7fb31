/** What a plan asks for (a job), what comes of it (an attempt), and what plays it (a runner). */
@NullMarked
package sots.replayd.attempt;

import org.jspecify.annotations.NullMarked;
