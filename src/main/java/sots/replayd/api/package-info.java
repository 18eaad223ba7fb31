/** The JSON that the server and its clients share. A run's own record is run.Report. */
@NullMarked
package sots.replayd.api;

import org.jspecify.annotations.NullMarked;
