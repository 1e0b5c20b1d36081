/** Times the analysis of a large run. */
@NullMarked
package org.overlapsave.bench.analysis;

import org.jspecify.annotations.NullMarked;
