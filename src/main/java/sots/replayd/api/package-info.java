/** The JSON that the server and its clients share. No record here is stored, so a stored one can change without changing REST. */
@NullMarked
package sots.replayd.api;

import org.jspecify.annotations.NullMarked;
