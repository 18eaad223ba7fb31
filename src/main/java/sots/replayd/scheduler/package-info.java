/** The queue, and a worker thread for each runner. It knows nothing of VMs. */
@NullMarked
package sots.replayd.scheduler;

import org.jspecify.annotations.NullMarked;
