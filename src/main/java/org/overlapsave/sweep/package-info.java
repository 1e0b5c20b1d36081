/** The cases and points of a sweep, which the benchmarks and the analysis have in common. */
@NullMarked
package org.overlapsave.sweep;

import org.jspecify.annotations.NullMarked;
