/** One run: what was asked for, its log, its folder and its report. All its state derives from the request and the log. */
@NullMarked
package sots.replayd.run;

import org.jspecify.annotations.NullMarked;
