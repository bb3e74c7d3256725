/** The genetic algorithm that evolves CoDi chromosomes. */
@NullMarked
package org.ethogram.evolution.genetic;

import org.jspecify.annotations.NullMarked;
