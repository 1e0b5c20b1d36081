package org.overlapsave.internal.run;

/** What the stages of one run work with. */
record Context(Budget budget, Range range, Extent extent, KernelClock clock) {}
