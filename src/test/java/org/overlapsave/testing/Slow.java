package org.overlapsave.testing;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;

/**
 * Marks tests that take long, mostly to build or simulate kernels that few others use. Maven runs
 * them only with {@code -Pall}, as CI does. {@link RunTests} always runs them.
 */
@Tag("slow")
@Retention(RetentionPolicy.RUNTIME)
public @interface Slow {}
