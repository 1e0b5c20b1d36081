package org.overlapsave.internal.device;

/**
 * The hits of one launch, in no order. Filters and samples count from the start of its span.
 *
 * @param complete false if there were more hits than the capacity; the arrays then hold some
 */
@SuppressWarnings("ArrayRecordComponent")
public record Found(int[] filters, int[] samples, double[] values, boolean complete) {}
