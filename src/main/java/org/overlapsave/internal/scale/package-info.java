/** Keeping tiny and huge data in range. */
@NullMarked
package org.overlapsave.internal.scale;

import org.jspecify.annotations.NullMarked;
