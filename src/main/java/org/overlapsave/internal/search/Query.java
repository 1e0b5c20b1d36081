package org.overlapsave.internal.search;

import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Harmonics;

/**
 * What a search keeps.
 *
 * @param harmonics the sums that are searched, or null for the statistic itself
 * @param thresholds for each sum, one for all filters or one for each
 * @param top how many of the largest hits are kept, or 0 for all
 */
public record Query(
    @Nullable Harmonics harmonics,
    List<double[]> thresholds,
    Neighbourhood peaks,
    int top,
    boolean withValue,
    Share share) {
  /** {@return the counts of harmonics; the statistic itself is the sum of one} */
  List<Integer> counts() {
    return (harmonics == null ? Harmonics.ONE : harmonics).counts();
  }

  double threshold(int sum, int filter) {
    double[] each = thresholds.get(sum);
    return each[each.length == 1 ? 0 : filter];
  }

  /** {@return whether one hit can keep another out} */
  boolean compares() {
    return top > 0 || !peaks.isEmpty();
  }

  /** {@return whether a threshold lets about half of all samples pass, or more} */
  boolean open() {
    return thresholds.stream().flatMapToDouble(DoubleStream::of).anyMatch(each -> each <= 0);
  }
}
