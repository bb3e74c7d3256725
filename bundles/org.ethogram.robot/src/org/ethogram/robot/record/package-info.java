/** Recordings of live runs, and their replay. */
@NullMarked
package org.ethogram.robot.record;

import org.jspecify.annotations.NullMarked;
