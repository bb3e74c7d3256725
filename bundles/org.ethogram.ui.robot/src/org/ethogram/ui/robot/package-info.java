/** Live robots in the workbench. */
@NullMarked
package org.ethogram.ui.robot;

import org.jspecify.annotations.NullMarked;
