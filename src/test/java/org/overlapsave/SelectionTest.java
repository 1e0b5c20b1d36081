package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.overlapsave.Scenario.pick;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.model.SignalSource;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Slow;
import org.overlapsave.testing.Wrapped;

/** Peaks across rows, harmonics and shards, and searches whose hits are dense. */
class SelectionTest {
  private static final double NONE = Double.NEGATIVE_INFINITY;

  /** Noise with many ties, a plateau, or long ramps, in small whole numbers. */
  private static Samples wholeNumbers(Random random, int length) {
    int levels = pick(random, 1, 2, 5, 40);
    int slope = pick(random, 0, 0, 1, 9);
    float[] values = new float[length];
    for (int n = 0; n < length; n++) {
      values[n] = 1 + (slope == 0 ? random.nextInt(levels) : Math.abs(n / slope % 60 - 30));
    }
    return Samples.real(values);
  }

  /** Filters of one tap give exact powers on the jvm device, so ties are real. */
  @Property(tries = 150, seed = "5", shrinking = ShrinkingMode.OFF)
  void tiesAndPlateausAreSelectedAsByBruteForce(@ForAll Random random, @ForAll Way way) {
    int length = pick(random, 1, 40, 1 + random.nextInt(1500));
    List<Samples> channels =
        Stream.generate(() -> wholeNumbers(random, length)).limit(pick(random, 1, 1, 3)).toList();
    List<Samples> filters =
        Stream.generate(() -> Samples.real(new float[] {1 + random.nextInt(2)}))
            .limit(pick(random, 1, 5, 5, 35))
            .toList();
    Scenario job = Scenario.plain(channels, filters, Post.POWER, 1);
    int[] harmonics =
        way == Way.STREAM
            ? new int[0]
            : pick(random, new int[0], new int[] {4, 1, 2}, new int[] {7});
    double[] thresholds = new double[harmonics.length > 0 ? harmonics.length : filters.size()];
    Arrays.setAll(thresholds, i -> pick(random, NONE, 4.0, 16.0, 900.0));
    Wanted wanted =
        new Wanted(
            thresholds,
            harmonics,
            pick(random, 0, 1, 3, 50, Integer.MAX_VALUE),
            pick(random, 0, 0, 1, 2, Integer.MAX_VALUE),
            pick(random, 0, 1, 40, 3000),
            false,
            way == Way.STREAM ? 1 : pick(random, 1, 2, 7));
    try (FilterBank bank =
        job.builder("jvm").memoryLimit(pick(random, 1L << 15, 1L << 18, 1L << 28)).open()) {
      wanted.assertHits(
          wanted.run(search -> way.detect(bank, job, search, random)), job, rows(job));
    }
  }

  private static List<Samples> rows(Scenario job) {
    return IntStream.range(0, job.rows()).mapToObj(job::expected).toList();
  }

  private static FilterBank open(Scenario job, String device, long limit) {
    Needs.device(device);
    return job.builder(device).method(Method.SHARED).convLength(256).memoryLimit(limit).open();
  }

  private static Scenario noise(int channels, int length, int filters) {
    return Scenario.plain(
        Noise.signal(SampleType.CF32, channels * length, 1).split(channels),
        Noise.filters(SampleType.CF32, 9, filters, 2),
        Post.POWER,
        1);
  }

  /** The small limit has room for few hits, and for a small part of the power. */
  @ParameterizedTest
  @MethodSource(Needs.DEVICES)
  void denseHitsAndHarmonicsAreRightWithinAnyLimit(String device) {
    Scenario job = noise(2, 9000, 7);
    List<Samples> rows = rows(job);
    double[] open = DoubleStream.generate(() -> NONE).limit(7).toArray();
    int[] counts = {1, 2, 4, 8};
    List<Wanted> searches =
        List.of(
            new Wanted(open, new int[0], 2, 0, 0, false, 1),
            new Wanted(open, new int[0], 40, 2, 0, false, 3),
            new Wanted(open, new int[0], 900, Integer.MAX_VALUE, 3, false, 1),
            new Wanted(new double[] {1, 2, 1, 2, 1, 2, 1}, new int[0], 40, 9, 0, false, 1),
            new Wanted(new double[] {20, 30, 40, 60}, counts, 0, 0, 0, false, 1),
            new Wanted(Arrays.copyOf(open, 4), counts, 30, 9, 0, false, 3),
            new Wanted(Arrays.copyOf(open, 4), counts, 30, 0, 10, false, 1));
    Random random = new Random(1);
    for (long limit : new long[] {1 << 18, 1 << 28}) {
      long before = Needs.device(device).allocatedBytes();
      try (FilterBank bank = open(job, device, limit)) {
        for (Wanted wanted : searches) {
          Way way = pick(random, Way.ARRAYS, Way.DEVICE);
          wanted.assertHits(wanted.run(search -> way.detect(bank, job, search, random)), job, rows);
          assertThat(Needs.device(device).allocatedBytes() - before).isLessThanOrEqualTo(limit);
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource(Needs.DEVICES)
  void shardsGiveTheSameValuesBitForBit(String device) {
    Scenario job = noise(1, 20_000, 5);
    try (FilterBank bank = open(job, device, 1 << 20)) {
      for (Search search :
          List.of(
              Search.atLeast(15).peaks(20).acrossAll(),
              Search.all().top(200),
              Search.atLeast(20, 30, 40, 60).harmonics(1, 2, 4, 8))) {
        assertThat(
                search.merge(
                    IntStream.range(0, 7)
                        .mapToObj(i -> bank.detect(job.signal(), search.shard(i, 7)))
                        .toList()))
            .isNotEmpty()
            .isEqualTo(bank.detect(job.signal(), search));
      }
    }
  }

  @Test
  void aShardReadsLittleMoreThanItsPart() {
    Scenario job = noise(1, 100_000, 3);
    AtomicLong read = new AtomicLong();
    SignalSource source =
        Wrapped.wrap(
            SignalSource.class,
            Way.source(job.signal()),
            (method, arguments, call) -> {
              read.addAndGet(method.equals("read") ? ((Samples) arguments[1]).length() : 0);
              return call.call();
            });
    try (FilterBank bank = open(job, "jvm", 1 << 28)) {
      assertThat(bank.detect(source, Search.atLeast(15).peaks(50).shard(4, 10)).samples())
          .isNotEmpty();
    }
    assertThat(read.get()).isBetween(10_000L, 11_000L);
  }

  @Test
  void mergingKeepsTheBanksOrderOfShifts() {
    Hit first = new Hit(0, 1, 0, 5, 9, 2, 0, 0);
    Hit second = new Hit(0, 1, 0, -5, 3, 2, 0, 0);
    List<List<Hit>> parts = List.of(List.of(second), List.of(first));
    assertThat(Search.all().merge(parts, 5, -5)).containsExactly(first, second);
    assertThat(Search.all().top(1).merge(parts, 5, -5)).containsExactly(first);
  }

  /** No ramp can be thinned, so the host has to cut its windows short. */
  @Test
  void rampsWithMoreHitsThanTheHostHoldsHaveTheirPeaks() {
    float[] teeth = new float[1 << 20];
    for (int n = 0; n < teeth.length; n++) {
      teeth[n] = 1 + n % 4096;
    }
    try (FilterBank bank =
        FilterBank.real(new float[] {1}, new float[] {2}, new float[] {3}).device("jvm").open()) {
      assertThat(bank.detect(Samples.real(teeth), Search.all().peaks(3)).samples())
          .isEqualTo(LongStream.range(0, 3 * 256).map(i -> i % 256 * 4096 + 4095).toArray());
    }
  }

  static Stream<Arguments> spikes() {
    return Stream.of("jvm", Needs.OPEN_CL)
        .flatMap(device -> Stream.of(2e9, 1e18).map(spike -> Arguments.of(device, spike)));
  }

  /** The taps differ, so that the samples which the spike reaches do not tie. */
  @Slow
  @ParameterizedTest
  @MethodSource("spikes")
  void aHugeSampleLeavesNoRoundingNoiseAmongHitsWithoutAThreshold(String device, double spike) {
    Samples signal = Noise.signal(SampleType.CF32, 5000, 7);
    signal.set(1234, spike, 0);
    Scenario job =
        Scenario.plain(
            signal, List.of(Samples.complex(new float[] {1, 0, 2, 0, 1.5f, 0})), Post.POWER);
    List<Samples> rows = rows(job);
    double[] none = {NONE};
    int[] counts = {1, 2, 4, 8};
    Random random = new Random(1);
    try (FilterBank bank = open(job, device, 1 << 28)) {
      for (Wanted wanted :
          List.of(
              new Wanted(none, 0, 10, false),
              new Wanted(none, 5, 10, false),
              new Wanted(none, 5, 0, false),
              new Wanted(new double[] {14, 22, 32, 50}, counts, 0, 0, 0, false, 1),
              new Wanted(new double[] {NONE, NONE, NONE, NONE}, counts, 0, 0, 300, false, 1))) {
        for (Way way :
            wanted.harmonics().length > 0
                ? List.of(Way.ARRAYS)
                : List.of(Way.ARRAYS, Way.DEVICE, Way.STREAM)) {
          List<Hit> hits = way.detect(bank, job, wanted.search(), random);
          wanted.assertHits(hits, job, rows);
          List<Wanted.Place> expected = wanted.select(job, rows);
          for (int i = 0; i < hits.size(); i++) {
            assertThat(hits.get(i).value() / expected.get(i).value()).isBetween(0.98, 1.02);
          }
        }
      }
    }
  }

  private static void refuses(BankBuilder builder, Search search, String... words) {
    try (FilterBank bank = builder.device("jvm").open()) {
      assertThatThrownBy(() -> bank.detect(Samples.real(new float[50]), search))
          .isInstanceOf(InputException.class)
          .hasMessageContainingAll(words);
    }
  }

  @Test
  void whatHasNoMeaningIsRefusedWithItsCause() {
    Search sums = Search.atLeast(1, 2).harmonics(1, 2);
    float[] tap = {1};
    refuses(FilterBank.real(tap, tap).post(Post.POWER), sums, "odd number of filters", "2");
    refuses(FilterBank.real(tap).post(Post.MAGNITUDE), sums, "harmonics", "magnitude");
    refuses(FilterBank.real(tap).post(Post.POWER).paired(true), sums, "harmonics and paired");
    refuses(
        FilterBank.real(tap, new float[5], tap).post(Post.POWER).mode(Mode.FULL),
        sums,
        "differ in length");
    assertThatThrownBy(sums::withValue).hasMessageContaining("harmonics and with-value");
    assertThatThrownBy(() -> Search.atLeast(1).harmonics(1, 2))
        .hasMessageContaining("a threshold for each");
    assertThatThrownBy(() -> Search.all().harmonics(33)).hasMessageContaining("from 1 to 32");
    assertThatThrownBy(() -> Search.all().harmonics(2, 2)).hasMessageContaining("each once");
    assertThatThrownBy(() -> sums.across(-1)).hasMessageContaining("0 or more");
    assertThatThrownBy(() -> sums.shard(3, 3)).hasMessageContaining("numbered from 0");
    try (FilterBank bank = FilterBank.real(tap).post(Post.POWER).device("jvm").open()) {
      assertThatThrownBy(() -> bank.stream(SampleType.F32, sums))
          .hasMessageContaining("harmonics needs the whole signal");
      assertThatThrownBy(() -> bank.stream(SampleType.F32, Search.all().shard(0, 2)))
          .hasMessageContaining("shard needs the whole signal");
    }
  }
}
