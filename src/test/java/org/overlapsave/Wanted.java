package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.overlapsave.Scenario.pick;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * A search, and the same selection made naively. There is a threshold for each filter or, if there
 * are harmonics, for each count of them.
 */
@SuppressWarnings("ArrayRecordComponent")
record Wanted(
    double[] thresholds,
    int[] harmonics,
    int width,
    int across,
    int top,
    boolean withValue,
    int shards) {
  /** A sample of the reference. */
  record Place(int row, int count, int sample, double value) {}

  private static final Comparator<Place> ORDER =
      Comparator.comparingInt(Place::row).thenComparingInt(Place::sample);

  Wanted(double[] thresholds, int width, int top, boolean withValue) {
    this(thresholds, new int[0], width, 0, top, withValue, 1);
  }

  /**
   * Draws a search whose thresholds lie in gaps between the samples, or one for all samples if
   * there is a close call. A stream has neither harmonics nor shards.
   */
  static Wanted draw(
      Random random, Scenario job, List<Samples> rows, boolean withValue, boolean stream) {
    boolean summable =
        job.post() == Post.POWER
            && !job.paired()
            && job.filters().size() % 2 == 1
            && rows.stream().allMatch(row -> row.length() == rows.get(0).length())
            && (job.mode() == Mode.SAME
                || job.filters().stream().map(Samples::length).distinct().count() == 1);
    int[] harmonics =
        summable && !stream && !withValue
            ? pick(random, new int[0], new int[] {1, 2, 4, 8}, new int[] {5, 3})
            : new int[0];
    double[] thresholds =
        new double[harmonics.length > 0 ? harmonics.length : job.filters().size()];
    for (int i = 0; i < thresholds.length; i++) {
      int filter = i;
      List<Samples> own =
          harmonics.length > 0
              ? sums(job, rows, harmonics[i])
              : IntStream.range(0, rows.size())
                  .filter(row -> job.filter(row) == filter)
                  .mapToObj(rows::get)
                  .toList();
      thresholds[i] =
          threshold(
              own.stream()
                  .flatMapToDouble(row -> IntStream.range(0, row.length()).mapToDouble(row::re))
                  .sorted()
                  .toArray(),
              pick(random, 0.0, 0.5, 0.99));
    }
    Wanted wanted =
        new Wanted(
            thresholds,
            harmonics,
            pick(random, 0, 0, 1, 7, 300, Integer.MAX_VALUE),
            pick(random, 0, 0, 0, 1, 3, Integer.MAX_VALUE),
            pick(random, 0, 0, 1, 50, 9000),
            withValue,
            stream ? 1 : pick(random, 1, 1, 2, 5));
    if (wanted.beyondDoubt(job, rows, random)) {
      return wanted;
    }
    Arrays.fill(thresholds, Double.NEGATIVE_INFINITY);
    return new Wanted(thresholds, harmonics, 0, 0, 0, withValue, wanted.shards());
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
    return hits.stream().map(at -> List.of(at.row(), at.count(), at.sample())).toList();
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
    Search search = Search.atLeast(thresholds).peaks(width).across(across);
    search = harmonics.length == 0 ? search : search.harmonics(harmonics);
    search = withValue ? search.withValue() : search;
    return top == 0 ? search : search.top(top);
  }

  /** Runs the search, in its shards if it has several. */
  List<Hit> run(Function<Search, List<Hit>> detect) {
    return shards == 1
        ? detect.apply(search())
        : search()
            .merge(
                IntStream.range(0, shards)
                    .mapToObj(i -> detect.apply(search().shard(i, shards)))
                    .toList());
  }

  /** The sums of some harmonics, as the manual defines them. */
  private static List<Samples> sums(Scenario job, List<Samples> rows, int count) {
    int centre = (job.filters().size() - 1) / 2;
    List<Samples> sums = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      Samples sum = Samples.allocate(SampleType.F64, rows.get(row).length());
      for (int k = 1; k <= count; k++) {
        int filter =
            centre + (int) Math.floor((double) (job.filter(row) - centre) * k / count + 0.5);
        Samples terms =
            rows.get(row + (filter - job.filter(row)) * Math.max(1, job.shifts().length));
        for (int n = 0; n < sum.length(); n++) {
          sum.set(n, sum.re(n) + terms.re((int) Math.floor((double) n * k / count + 0.5)), 0);
        }
      }
      sums.add(sum);
    }
    return sums;
  }

  List<Place> select(Scenario job, List<Samples> rows) {
    if (harmonics.length == 0) {
      return select(job, rows, 1, row -> thresholds[job.filter(row)]);
    }
    return IntStream.range(0, harmonics.length)
        .mapToObj(
            i -> select(job, sums(job, rows, harmonics[i]), harmonics[i], row -> thresholds[i]))
        .flatMap(List::stream)
        .sorted(
            Comparator.comparingInt((Place hit) -> job.channel(hit.row()))
                .thenComparingInt(Place::count))
        .toList();
  }

  private List<Place> select(
      Scenario job, List<Samples> rows, int count, IntToDoubleFunction threshold) {
    double[][] plane = new double[rows.size()][];
    for (int row = 0; row < plane.length; row++) {
      double least = threshold.applyAsDouble(row);
      plane[row] =
          IntStream.range(0, rows.get(row).length())
              .mapToDouble(rows.get(row)::re)
              .map(value -> value >= least ? value : Double.NaN)
              .toArray();
    }
    List<Place> hits = new ArrayList<>();
    for (int row = 0; row < plane.length; row++) {
      for (int n = 0; n < plane[row].length; n++) {
        if (!Double.isNaN(plane[row][n])
            && isPeak(plane, plane.length / job.channels().size(), row, n)) {
          hits.add(new Place(row, count, n, plane[row][n]));
        }
      }
    }
    return top == 0
        ? hits
        : hits.stream()
            .sorted(Comparator.comparingDouble((Place hit) -> -hit.value()).thenComparing(ORDER))
            .limit(top)
            .sorted(ORDER)
            .toList();
  }

  /** In the plane, a sample that is no hit is NaN. */
  private boolean isPeak(double[][] plane, int channelRows, int row, int n) {
    int first = Math.max(row / channelRows * channelRows, row - across);
    int last = row + Math.min(across, channelRows - 1 - row % channelRows);
    int longest = 0;
    for (int other = first; other <= last; other++) {
      longest = Math.max(longest, plane[other].length);
    }
    for (int step = 0; step <= 2 * Math.min(width, longest); step++) {
      int m = step % 2 == 0 ? n + step / 2 : n - (step + 1) / 2;
      for (int other = first; other <= last && m >= 0; other++) {
        double rival = m < plane[other].length ? plane[other][m] : Double.NaN;
        if (rival > plane[row][n]
            || (rival == plane[row][n] && (other == row ? m < n : other < row))) {
          return false;
        }
      }
    }
    return true;
  }

  /** Holds hits against the selection from a job's rows, and their numbers to the error bound. */
  void assertHits(List<Hit> actual, Scenario job, List<Samples> rows) {
    List<Place> expected = select(job, rows);
    assertThat(
            actual.stream()
                .map(
                    hit ->
                        List.of(
                            hit.channel(),
                            hit.harmonics(),
                            hit.filter(),
                            hit.shift(),
                            hit.sample()))
                .toList())
        .as("the hits of %s, harmonics %s, %s", job, Arrays.toString(harmonics), this)
        .isEqualTo(
            expected.stream()
                .map(
                    at ->
                        List.of(
                            job.channel(at.row()),
                            at.count(),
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
    double[] bounds =
        IntStream.range(0, rows.size()).mapToDouble(row -> job.bound(row, rows.get(row))).toArray();
    if (harmonics.length > 0) {
      // A term of the sum of H harmonics serves at most H samples.
      double gain = IntStream.of(harmonics).mapToDouble(count -> Math.pow(count, 1.5)).sum();
      Arrays.fill(bounds, gain * DoubleStream.of(bounds).max().orElseThrow());
    }
    for (int row = 0; row < squares.length; row++) {
      assertThat(Math.sqrt(squares[row])).as("%s", job).isLessThanOrEqualTo(bounds[row]);
      assertThat(Math.sqrt(valueSquares[row]))
          .as("%s", job)
          .isLessThanOrEqualTo(job.linearBound(row));
    }
  }
}
