package org.overlapsave.python;

import org.overlapsave.model.FilterSource;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** Filters that follow each other in one row of a NumPy array. */
public final class ArrayFilters implements FilterSource {
  private final ArrayRows taps;
  private final long[] bounds;

  /** Filter f is the taps from {@code bounds[f]} up to {@code bounds[f + 1]}. */
  public ArrayFilters(ArrayRows taps, long[] bounds) {
    this.taps = taps;
    this.bounds = bounds;
  }

  @Override
  public SampleType type() {
    return taps.type();
  }

  @Override
  public int count() {
    return bounds.length - 1;
  }

  @Override
  public int length(int filter) {
    return (int) Math.min(Integer.MAX_VALUE, bounds[filter + 1] - bounds[filter]);
  }

  @Override
  public void read(int filter, Samples into) {
    taps.read(bounds[filter], into);
  }
}
