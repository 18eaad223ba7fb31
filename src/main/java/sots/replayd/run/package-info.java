/** The queue, the worker of each VM, and the folder of each run. A run's state derives from its request and its log. */
@NullMarked
package sots.replayd.run;

import org.jspecify.annotations.NullMarked;
