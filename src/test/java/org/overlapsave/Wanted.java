package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.overlapsave.Scenario.pick;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** A search, and the same selection made naively. There is a threshold for each filter. */
@SuppressWarnings("ArrayRecordComponent")
record Wanted(double[] thresholds, int width, int top, boolean withValue) {
  /** A sample of the reference. */
  record Place(int row, int sample, double value) {}

  private static final Comparator<Place> ORDER =
      Comparator.comparingInt(Place::row).thenComparingInt(Place::sample);

  /**
   * Draws a search whose thresholds lie in gaps between the samples, or one for all samples if
   * there is a close call.
   */
  static Wanted draw(Random random, Scenario job, List<Samples> rows, boolean withValue) {
    double[] thresholds = new double[job.filters().size()];
    Arrays.setAll(
        thresholds,
        filter ->
            threshold(
                IntStream.range(0, rows.size())
                    .filter(row -> job.filter(row) == filter)
                    .mapToObj(rows::get)
                    .flatMapToDouble(row -> IntStream.range(0, row.length()).mapToDouble(row::re))
                    .sorted()
                    .toArray(),
                pick(random, 0.0, 0.5, 0.99)));
    Wanted wanted =
        new Wanted(
            thresholds,
            pick(random, 0, 0, 1, 7, 300, Integer.MAX_VALUE),
            pick(random, 0, 0, 1, 50, 9000),
            withValue);
    if (wanted.beyondDoubt(job, rows, random)) {
      return wanted;
    }
    double[] none =
        DoubleStream.generate(() -> Double.NEGATIVE_INFINITY).limit(thresholds.length).toArray();
    return new Wanted(none, 0, 0, withValue);
  }

  /** Says whether the same samples are selected when all are moved by about their rounding. */
  private boolean beyondDoubt(Scenario job, List<Samples> rows, Random random) {
    List<List<Integer>> chosen = places(select(job, rows));
    double[] errors =
        IntStream.range(0, rows.size())
            .mapToDouble(row -> job.bound(row, rows.get(row)) / Math.sqrt(job.signal().length()))
            .toArray();
    for (int pair = 0; pair < 2; pair++) {
      long seed = random.nextLong();
      for (int sign = -1; sign <= 1; sign += 2) {
        Random moves = new Random(seed);
        List<Samples> moved = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
          moved.add(Samples.allocate(SampleType.F64, rows.get(row).length()));
          for (int n = 0; n < rows.get(row).length(); n++) {
            moved
                .get(row)
                .set(n, rows.get(row).re(n) + sign * errors[row] * moves.nextGaussian(), 0);
          }
        }
        if (!places(select(job, moved)).equals(chosen)) {
          return false;
        }
      }
    }
    return true;
  }

  private static List<List<Integer>> places(List<Place> hits) {
    return hits.stream().map(at -> List.of(at.row(), at.sample())).toList();
  }

  private static double threshold(double[] sorted, double quantile) {
    int start = (int) (quantile * sorted.length);
    if (start == 0) {
      return Double.NEGATIVE_INFINITY;
    }
    int best =
        IntStream.range(start, Math.min(sorted.length, start + 40))
            .boxed()
            .max(Comparator.comparingDouble(i -> sorted[i] - sorted[i - 1]))
            .orElseThrow();
    return (sorted[best] + sorted[best - 1]) / 2;
  }

  Search search() {
    Search search = Search.atLeast(thresholds).peaks(width);
    search = withValue ? search.withValue() : search;
    return top == 0 ? search : search.top(top);
  }

  List<Place> select(Scenario job, List<Samples> rows) {
    List<Place> hits = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      for (int n = 0; n < rows.get(row).length(); n++) {
        if (rows.get(row).re(n) >= thresholds[job.filter(row)] && isPeak(rows.get(row), n)) {
          hits.add(new Place(row, n, rows.get(row).re(n)));
        }
      }
    }
    return hits.stream()
        .sorted(Comparator.comparingDouble((Place hit) -> -hit.value()).thenComparing(ORDER))
        .limit(top == 0 ? hits.size() : top)
        .sorted(ORDER)
        .toList();
  }

  private boolean isPeak(Samples row, int n) {
    for (int away = 1; away <= Math.min(width, row.length()); away++) {
      if ((n >= away && row.re(n - away) >= row.re(n))
          || (n + away < row.length() && row.re(n + away) > row.re(n))) {
        return false;
      }
    }
    return true;
  }

  /** Holds hits against the selection from a job's rows, and their numbers to the error bound. */
  void assertHits(List<Hit> actual, Scenario job, List<Samples> rows) {
    List<Place> expected = select(job, rows);
    assertThat(
            actual.stream()
                .map(hit -> List.of(hit.channel(), hit.filter(), hit.shift(), hit.sample()))
                .toList())
        .as("the hits of %s, width %d, top %d", job, width, top)
        .isEqualTo(
            expected.stream()
                .map(
                    at ->
                        List.of(
                            job.channel(at.row()),
                            job.filter(at.row()),
                            job.shift(at.row()),
                            (long) at.sample()))
                .toList());
    double[] squares = new double[rows.size()];
    double[] valueSquares = new double[rows.size()];
    List<Samples> values =
        IntStream.range(0, withValue ? rows.size() : 0).mapToObj(job::convolved).toList();
    for (int i = 0; i < actual.size(); i++) {
      Hit hit = actual.get(i);
      Place at = expected.get(i);
      squares[at.row()] += Math.pow(hit.value() - at.value(), 2);
      if (withValue) {
        Samples y = values.get(at.row());
        valueSquares[at.row()] +=
            Math.pow(
                Math.hypot(hit.re() - y.re(at.sample() + 1), hit.im() - y.im(at.sample() + 1)), 2);
      }
    }
    for (int row = 0; row < squares.length; row++) {
      assertThat(Math.sqrt(squares[row]))
          .as("%s", job)
          .isLessThanOrEqualTo(job.bound(row, rows.get(row)));
      assertThat(Math.sqrt(valueSquares[row]))
          .as("%s", job)
          .isLessThanOrEqualTo(job.linearBound(row));
    }
  }
}
