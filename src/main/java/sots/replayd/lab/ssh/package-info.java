/** Commands and files over SSH. Each call has a deadline, since JSch can block for ever. */
@NullMarked
package sots.replayd.lab.ssh;

import org.jspecify.annotations.NullMarked;
