/** The values that the library, the sweep and the tables have in common. */
@NullMarked
package org.overlapsave.model;

import org.jspecify.annotations.NullMarked;
