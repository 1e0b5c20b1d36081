package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.overlapsave.Scenario.pick;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.internal.device.Device;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.testing.Needs;

class DetectionTest {
  private static final Comparator<Hit> ORDER =
      Comparator.comparingInt(Hit::filter).thenComparingLong(Hit::sample);

  /** A search, and the same selection made naively. */
  private record Query(double[] thresholds, int width, int top) {
    Search search() {
      Search search = Search.atLeast(thresholds).peaks(width);
      return top == 0 ? search : search.top(top);
    }

    List<Hit> select(List<Samples> rows) {
      List<Hit> hits = new ArrayList<>();
      for (int f = 0; f < rows.size(); f++) {
        for (int n = 0; n < rows.get(f).length(); n++) {
          if (rows.get(f).re(n) >= thresholds[f] && isPeak(rows.get(f), n)) {
            hits.add(new Hit(f, n, rows.get(f).re(n)));
          }
        }
      }
      return hits.stream()
          .sorted(Comparator.comparingDouble((Hit hit) -> -hit.value()).thenComparing(ORDER))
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
  }

  @Property(tries = 300, seed = "1", shrinking = ShrinkingMode.OFF)
  void agreesWithSelectingFromADirectConvolutionOnJvm(@ForAll Random random, @ForAll Way way) {
    Scenario job = Scenario.draw(random, 80);
    while (job.outputType().complex()) {
      job = Scenario.draw(random, 80);
    }
    BankBuilder builder = job.builder("jvm").method(pick(random, null, Method.SHARED, Method.FFT));
    compare(job, builder, "jvm", way, random);
  }

  @ParameterizedTest
  @CsvSource({"F32, CF32, POWER, SHARED", "F64, F64, VALUE, FFT"})
  void agreesOnOpenCl(SampleType signal, SampleType taps, Post post, Method method) {
    Random random = new Random(2);
    for (int i = 0; i < 30; i++) {
      Scenario job = Scenario.draw(random, signal, taps, post, 80);
      BankBuilder builder = job.builder("cpu").method(method).convLength(256);
      compare(job, builder, "cpu", Way.values()[i % Way.values().length], random);
    }
  }

  private static void compare(
      Scenario job, BankBuilder builder, String kind, Way way, Random random) {
    List<Samples> rows = IntStream.range(0, job.filters().size()).mapToObj(job::expected).toList();
    double[] thresholds =
        rows.stream().mapToDouble(row -> threshold(row, pick(random, 0.0, 0.5, 0.99))).toArray();
    Query query =
        new Query(
            thresholds,
            pick(random, 0, 0, 1, 7, 300, Integer.MAX_VALUE),
            pick(random, 0, 0, 1, 50, 9000));
    Device device = Needs.device(kind);
    long before = device.allocatedBytes();
    long limit = pick(random, kind.equals("jvm") ? 1L << 16 : 1L << 18, 800_000L, 1L << 28);
    try (FilterBank bank = builder.memoryLimit(limit).open()) {
      List<Hit> actual = way.detect(bank, job, query.search(), random);
      List<Hit> expected = query.select(rows);
      assertThat(places(actual)).isEqualTo(places(expected));
      double[] squares = new double[rows.size()];
      for (int i = 0; i < actual.size(); i++) {
        squares[actual.get(i).filter()] +=
            Math.pow(actual.get(i).value() - expected.get(i).value(), 2);
      }
      for (int f = 0; f < squares.length; f++) {
        assertThat(Math.sqrt(squares[f])).isLessThanOrEqualTo(job.bound(f, rows.get(f)));
      }
      assertThat(device.allocatedBytes() - before).isLessThanOrEqualTo(limit);
    }
  }

  /** A threshold near a quantile, in the widest gap there, so that no sample is within rounding. */
  private static double threshold(Samples row, double quantile) {
    double[] sorted = IntStream.range(0, row.length()).mapToDouble(row::re).sorted().toArray();
    int start = (int) (quantile * sorted.length);
    if (start == 0) {
      return Double.NEGATIVE_INFINITY;
    }
    int best =
        IntStream.range(start, Math.min(sorted.length, start + 20))
            .boxed()
            .max(Comparator.comparingDouble(i -> sorted[i] - sorted[i - 1]))
            .orElseThrow();
    return (sorted[best] + sorted[best - 1]) / 2;
  }

  private static List<List<Long>> places(List<Hit> hits) {
    return hits.stream().map(hit -> List.of((long) hit.filter(), hit.sample())).toList();
  }

  /** One tap and small whole numbers give exact results in single precision, so ties are real. */
  @Property(tries = 150, seed = "3", shrinking = ShrinkingMode.OFF)
  void tiesGoToTheLowerFilterAndTheEarlierSample(@ForAll Random random, @ForAll Way way) {
    float[] values = new float[1 + random.nextInt(9000)];
    int levels = pick(random, 1, 2, 5, 200);
    for (int n = 0; n < values.length; n++) {
      values[n] = 1 + random.nextInt(levels);
    }
    Samples one = Samples.real(new float[] {1});
    Scenario job = Scenario.plain(Samples.real(values), List.of(one, one, one), Post.VALUE);
    Query query =
        new Query(new double[] {2, 1, 1}, pick(random, 0, 1, 3, 500), pick(random, 0, 1, 40, 5000));
    try (FilterBank bank =
        job.builder("jvm").memoryLimit(pick(random, 1L << 14, 1L << 28)).open()) {
      assertThat(way.detect(bank, job, query.search(), random))
          .isEqualTo(query.select(List.of(job.signal(), job.signal(), job.signal())));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"jvm", "cpu"})
  void everySampleMayBeAHit(String kind) {
    Needs.device(kind);
    int length = 300_001;
    List<Samples> filters = Noise.filters(SampleType.CF32, 9, 4, 4);
    BankBuilder builder =
        FilterBank.of(filters).post(Post.POWER).method(Method.SHARED).convLength(256);
    try (FilterBank bank = builder.device(kind).open()) {
      Hits hits = bank.detect(Noise.signal(SampleType.F32, length, 4), Search.atLeast(0));
      assertThat(hits.size()).isEqualTo(4 * length);
      assertThat(
              IntStream.range(0, hits.size())
                  .filter(i -> hits.get(i).filter() * (long) length + hits.get(i).sample() != i))
          .isEmpty();
    }
  }

  @Test
  void silenceHasNoHitAboveZeroHoweverLowTheThreshold() {
    try (FilterBank bank = FilterBank.real(new float[] {1, 2}).device("jvm").open()) {
      Samples silence = Samples.real(new float[5000]);
      assertThat(bank.detect(silence, Search.atLeast(1e-300))).isEmpty();
      assertThat(places(bank.detect(silence, Search.all().top(2))))
          .containsExactly(List.of(0L, 0L), List.of(0L, 1L));
    }
  }

  @Test
  void aStreamReportsAPeakOnceItsWidthHasPassed() {
    float[] pulse = new float[10];
    pulse[9] = 5;
    try (FilterBank bank = FilterBank.real(new float[] {1}).device("jvm").open()) {
      SearchStream stream = bank.stream(SampleType.F32, Search.atLeast(1).peaks(4));
      assertThat(stream.push(Samples.real(pulse))).isEmpty();
      assertThat(stream.push(Samples.real(Arrays.copyOf(pulse, 3)))).isEmpty();
      Hits hits = stream.push(Samples.real(new float[1]));
      assertThat(places(hits)).containsExactly(List.of(0L, 9L));
      assertThat(hits.get(0).value()).isCloseTo(5, within(1e-5));
    }
  }
}
