/** The editors for arenas and for robot types. */
@NullMarked
package org.ethogram.ui.arena;

import org.jspecify.annotations.NullMarked;
