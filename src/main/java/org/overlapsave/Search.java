package org.overlapsave;

import java.util.Arrays;
import org.overlapsave.internal.search.Query;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;

/**
 * Says which output samples are hits: those that reach a threshold, of those the peaks, and of
 * those the K largest. A search never changes; its methods return a new one.
 *
 * <pre>{@code
 * Search.atLeast(64).peaks(100)
 * Search.all().top(10)
 * }</pre>
 */
public final class Search {
  private final double[] thresholds;
  private final int width;
  private final int top;
  private final boolean withValue;

  private Search(double[] thresholds, int width, int top, boolean withValue) {
    this.thresholds = thresholds;
    this.width = width;
    this.top = top;
    this.withValue = withValue;
  }

  /** {@return a search with no threshold, to be narrowed by {@link #top} or {@link #peaks}} */
  public static Search all() {
    return atLeast(Double.NEGATIVE_INFINITY);
  }

  /** {@return a search for samples at or above a threshold: one for all, or one for each filter} */
  public static Search atLeast(double... thresholds) {
    if (Arrays.stream(thresholds).anyMatch(Double::isNaN)) {
      throw new InputException("a threshold must be a number, not NaN");
    }
    return new Search(thresholds.clone(), 0, 0, false);
  }

  /**
   * {@return a search that keeps a hit only if it is the largest within {@code width} samples on
   * either side in its row} The earlier wins a tie.
   */
  public Search peaks(int width) {
    if (width < 0) {
      throw new InputException("the width of a peak must be 0 or more, not %d", width);
    }
    return new Search(thresholds, width, top, withValue);
  }

  /**
   * {@return a search that keeps the {@code count} largest hits of all rows} The lower row wins a
   * tie, then the earlier sample.
   */
  public Search top(int count) {
    if (count < 1) {
      throw new InputException("top must keep at least 1 hit, not %d", count);
    }
    return new Search(thresholds, width, count, withValue);
  }

  /** {@return a search whose hits also carry their convolved sample, and so its phase} */
  public Search withValue() {
    return new Search(thresholds, width, top, true);
  }

  Query query(int filterCount, SampleType statistic) {
    if (statistic.complex()) {
      throw new InputException(
          "complex values have no order to search by; use the power or the magnitude");
    }
    if (thresholds.length != 1 && thresholds.length != filterCount) {
      throw new InputException(
          "%d thresholds for %d filters; give one, or one for each",
          thresholds.length, filterCount);
    }
    double[] each = new double[filterCount];
    Arrays.setAll(each, filter -> thresholds[filter % thresholds.length]);
    return new Query(each, width, top, withValue);
  }
}
