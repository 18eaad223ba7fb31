/** Spring Boot: configuration, REST, the token, and the dashboard. */
@NullMarked
package sots.replayd.server;

import org.jspecify.annotations.NullMarked;
