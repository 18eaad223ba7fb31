/** Getting a lab ready: calibration, and the checks of doctor. */
@NullMarked
package sots.replayd.setup;

import org.jspecify.annotations.NullMarked;
