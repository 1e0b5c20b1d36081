/** JMH benchmarks, and the sweep that runs them point by point in a worker process. */
@NullMarked
package org.overlapsave.bench;

import org.jspecify.annotations.NullMarked;
