/** Benchmarks of whole processes of {@code ols}, from files to files. */
@NullMarked
package org.overlapsave.bench.command;

import org.jspecify.annotations.NullMarked;
