package org.overlapsave.internal.search;

/**
 * What a search keeps. A {@code width} or {@code top} of 0 leaves that step out.
 *
 * @param thresholds one for each filter
 * @param width that of a peak
 */
@SuppressWarnings("ArrayRecordComponent")
public record Query(double[] thresholds, int width, int top, boolean withValue) {}
