/** A guest's drive C:, with Windows's rules for names and open files, and its SFTP server. */
@NullMarked
package sots.replayd.sim.disk;

import org.jspecify.annotations.NullMarked;
