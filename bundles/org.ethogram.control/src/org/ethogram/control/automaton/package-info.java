/** Moore automata as immutable values, and the controller that runs them. */
@NullMarked
package org.ethogram.control.automaton;

import org.jspecify.annotations.NullMarked;
