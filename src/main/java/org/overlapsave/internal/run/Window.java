package org.overlapsave.internal.run;

/**
 * The samples of the full convolution that a run computes.
 *
 * @param blockLength for a stream, the samples that came in; otherwise 0
 */
public record Window(long first, long count, int blockLength) {}
