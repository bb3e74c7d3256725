/** The form editor for experiments. */
@NullMarked
package org.ethogram.ui.study.design;

import org.jspecify.annotations.NullMarked;
