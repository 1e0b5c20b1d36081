package org.overlapsave.bench.library;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.overlapsave.FilterBank;
import org.overlapsave.Hit;
import org.overlapsave.Search;
import org.overlapsave.internal.check.Direct;
import org.overlapsave.internal.check.Norms;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.model.Samples;

/** A search of a problem's power with a threshold for each filter, and the check of its hits. */
final class ThresholdSearch {
  /** A sample this close to its threshold, relatively, may fall either way. */
  static final double MARGIN = 1e-5;

  /** The hits whose values are worked out again, at most. */
  private static final int CHECKED = 2000;

  /** Long filters get fewer hits checked, so that they take about this many products. */
  private static final int CHECKED_TAPS = 20_000_000;

  private final Problem problem;
  private final double[] thresholds;

  /** The power of filtered complex noise is exponential, which gives the number of hits. */
  ThresholdSearch(Problem problem) {
    Dimensions size = problem.size();
    this.problem = problem;
    double meanPower = Norms.squared(problem.channels().get(0)) / size.length();
    double rarity =
        Math.log(Math.max(2, (double) problem.outputLength() * size.rows() / size.hits()));
    // Real noise has one degree of freedom, and a longer tail.
    double level =
        meanPower * (size.type().complex() ? rarity : 2 * rarity - Math.log(Math.PI * rarity));
    this.thresholds = new double[size.filters()];
    Parallel.forEach(
        thresholds.length, f -> thresholds[f] = level * Norms.squared(problem.filters().get(f)));
  }

  /** The same threshold for every filter. */
  ThresholdSearch(Problem problem, double threshold) {
    this.problem = problem;
    this.thresholds =
        DoubleStream.generate(() -> threshold).limit(problem.size().filters()).toArray();
  }

  double[] thresholds() {
    return thresholds.clone();
  }

  Search search() {
    return Search.atLeast(thresholds);
  }

  /** Hits must be true, and three filters must have all that their stored output shows. */
  void verify(List<Hit> hits) {
    verifyValues(problem, hits);
    hits.forEach(
        hit ->
            Problem.require(
                hit.value() >= thresholds[hit.filter()], hit + " is below its threshold"));
    Hit middle = hits.get(hits.size() / 2);
    int[] some = {0, middle.filter(), thresholds.length - 1};
    List<Samples> rows = stored(problem, middle.channel(), some);
    for (int i = 0; i < some.length; i++) {
      int filter = some[i];
      Set<Long> found =
          hits.stream()
              .filter(hit -> hit.channel() == middle.channel() && hit.filter() == filter)
              .map(Hit::sample)
              .collect(Collectors.toSet());
      for (int n = 0, length = rows.get(i).length(); n < length; n++) {
        if (rows.get(i).re(n) >= thresholds[filter] * (1 + MARGIN)) {
          Problem.require(
              found.contains((long) n), "sample " + n + " of filter " + filter + " is missing");
        }
      }
    }
  }

  /** Holds hits, or an even selection of very many, against the direct convolution. */
  static void verifyValues(Problem problem, List<Hit> hits) {
    Problem.require(!hits.isEmpty(), "there are no hits");
    int count = Math.min(Math.min(CHECKED, CHECKED_TAPS / problem.size().taps()), hits.size());
    Parallel.forEach(
        count,
        i -> {
          Hit hit = hits.get((int) ((long) i * hits.size() / count));
          int row = hit.channel() * problem.size().rowsPerChannel() + hit.filter();
          double expected = problem.expected(row, (int) hit.sample(), 1).re(0);
          Problem.require(
              Math.abs(hit.value() / expected - 1) < MARGIN,
              hit + " should have the value " + expected);
          if (!Double.isNaN(hit.re())) {
            Samples y =
                Direct.samples(
                    problem.channels().get(hit.channel()),
                    problem.filter(row),
                    problem.lookAhead(row) + hit.sample() * problem.size().decimation(),
                    1,
                    1);
            Problem.require(
                Math.hypot(hit.re() - y.re(0), hit.im() - y.im(0)) < MARGIN * Math.sqrt(expected),
                hit + " has the wrong convolved sample");
          }
        });
  }

  /** {@return the verified output of some filters for one channel} */
  static List<Samples> stored(Problem problem, int channel, int... filters) {
    Dimensions size = problem.size();
    Problem part =
        new Problem(
            problem.device(),
            size.withChannels(1, size.length()).withFilters(filters.length),
            List.of(problem.channels().get(channel)),
            IntStream.of(filters).mapToObj(problem.filters()::get).toList());
    try (FilterBank bank = part.open()) {
      List<Samples> rows = bank.convolve(part.channels());
      part.verify((row, from, count) -> rows.get(row).slice(from, count));
      return rows;
    }
  }
}
