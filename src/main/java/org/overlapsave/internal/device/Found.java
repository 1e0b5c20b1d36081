package org.overlapsave.internal.device;

/**
 * The hits of a span, in no order, with their true values. Filter f of channel c is row c · filters
 * + f, and all three count from the start of the span, as samples do.
 *
 * @param hits all of them, or none if there were more than the capacity
 * @param count how many there are, or the largest int if there are more than that
 */
public record Found(HitList hits, long count) {
  /** The device memory that a hit may take. */
  public static final int HIT_BYTES = 40;

  public boolean complete() {
    return hits.size() == count;
  }
}
