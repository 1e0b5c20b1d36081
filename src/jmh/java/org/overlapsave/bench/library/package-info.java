/** Benchmarks of the public API, with no option given. */
@NullMarked
package org.overlapsave.bench.library;

import org.jspecify.annotations.NullMarked;
