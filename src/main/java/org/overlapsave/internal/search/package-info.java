/** Searches: thresholds, peaks and the top few. */
@NullMarked
package org.overlapsave.internal.search;

import org.jspecify.annotations.NullMarked;
