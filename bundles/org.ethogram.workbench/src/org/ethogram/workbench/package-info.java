/** The product: its window, menus, perspective, wizards and welcome page. */
@NullMarked
package org.ethogram.workbench;

import org.jspecify.annotations.NullMarked;
