/** The click path: reading it from YAML, and playing it on a VM. */
@NullMarked
package sots.replayd.recipe;

import org.jspecify.annotations.NullMarked;
