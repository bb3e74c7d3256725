/** Charts of runs and studies. */
@NullMarked
package org.ethogram.export.chart;

import org.jspecify.annotations.NullMarked;
