package org.overlapsave.bench.library;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.overlapsave.Hit;
import org.overlapsave.Search;
import org.overlapsave.internal.check.Norms;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.model.Samples;

/** A search of a problem's sums of 1, 2, 4 and 8 harmonics, and the check of its hits. */
final class HarmonicSearch {
  private static final int[] COUNTS = {1, 2, 4, 8};

  private final Problem problem;
  private final double[] thresholds = new double[COUNTS.length];

  /**
   * A sum of H powers of complex noise has a gamma distribution, which gives the number of hits.
   */
  HarmonicSearch(Problem problem) {
    Dimensions size = problem.size();
    this.problem = problem;
    double gain = problem.filters().stream().mapToDouble(Norms::squared).average().orElseThrow();
    double meanPower = gain * Norms.squared(problem.channels().get(0)) / size.length();
    double share = (double) size.hits() / COUNTS.length / problem.outputLength() / size.rows();
    Arrays.setAll(
        thresholds,
        i ->
            meanPower
                * DoubleStream.iterate(1, x -> x + 0.01)
                    .filter(x -> tail(COUNTS[i], x) < share)
                    .findFirst()
                    .orElseThrow());
  }

  private static double tail(int count, double x) {
    double sum = 0;
    double term = Math.exp(-x);
    for (int k = 1; k <= count; k++) {
      sum += term;
      term *= x / k;
    }
    return sum;
  }

  Search search() {
    return Search.atLeast(thresholds).harmonics(COUNTS);
  }

  private static int nearest(long number, int k, int count) {
    return (int) Math.floor((double) number * k / count + 0.5);
  }

  private int filter(int filter, int k, int count) {
    int centre = (problem.size().filters() - 1) / 2;
    return centre + nearest(filter - centre, k, count);
  }

  /** Hits must be true, and one filter must have all that the stored output shows. */
  void verify(List<Hit> hits) {
    Problem.require(!hits.isEmpty(), "there are no hits");
    Parallel.forEach(hits.size(), i -> verifyValue(hits.get(i)));
    Hit last = hits.get(hits.size() - 1);
    int most = COUNTS[COUNTS.length - 1];
    List<Samples> rows =
        ThresholdSearch.stored(
            problem,
            last.channel(),
            IntStream.rangeClosed(1, most).map(k -> filter(last.filter(), k, most)).toArray());
    for (int i = 0; i < COUNTS.length; i++) {
      int count = COUNTS[i];
      Set<Long> found =
          hits.stream()
              .filter(
                  hit ->
                      hit.channel() == last.channel()
                          && hit.filter() == last.filter()
                          && hit.harmonics() == count)
              .map(Hit::sample)
              .collect(Collectors.toSet());
      for (long n = 0, length = rows.get(0).length(); n < length; n++) {
        double sum = 0;
        for (int k = 1; k <= count; k++) {
          sum += rows.get(k * most / count - 1).re(nearest(n, k, count));
        }
        if (sum >= thresholds[i] * (1 + ThresholdSearch.MARGIN)) {
          Problem.require(
              found.contains(n), "sample " + n + " of " + count + " harmonics is missing");
        }
      }
    }
  }

  private void verifyValue(Hit hit) {
    double expected = 0;
    for (int k = 1; k <= hit.harmonics(); k++) {
      int row =
          hit.channel() * problem.size().rowsPerChannel()
              + filter(hit.filter(), k, hit.harmonics());
      expected += problem.expected(row, nearest(hit.sample(), k, hit.harmonics()), 1).re(0);
    }
    Problem.require(
        Math.abs(hit.value() / expected - 1) < ThresholdSearch.MARGIN,
        hit + " should have the value " + expected);
    Problem.require(
        hit.value() >= thresholds[Arrays.binarySearch(COUNTS, hit.harmonics())],
        hit + " is below its threshold");
  }
}
