/** The Java side of the benchmarks in src/jmh/python. */
@NullMarked
package org.overlapsave.bench.python;

import org.jspecify.annotations.NullMarked;
