package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.internal.check.Scene;
import org.overlapsave.internal.check.ScreenProof;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.opencl.ScreenedDevice;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Faults;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Slow;

/** On a device without tensor cores, these run the screen in plain OpenCL C. */
class ScreenTest {
  private static final int TAPS = 200;
  private static final int LENGTH = 120_001;
  private static final List<Samples> FILTERS = Noise.filters(SampleType.CF32, TAPS, 16, 1);
  private static final Samples SIGNAL = Noise.signal(SampleType.CF32, LENGTH, 2);

  /** The mean power of that noise through one of those filters. */
  private static final double MEAN = TAPS * 4 / 9.0;

  private static final Operation POWER =
      Operation.of(SampleType.CF32, TAPS, Post.POWER).with(Feature.DETECT);

  @TempDir static Path checks;
  private static Device device;

  @BeforeAll
  static void open() {
    device = ScreenedDevice.of(checks, null);
  }

  private static BankBuilder bank() {
    return FilterBank.of(FILTERS).post(Post.POWER).method(Method.SHARED).convLength(1024);
  }

  private static boolean screened(FilterBank bank) {
    return bank.lastChoice().orElseThrow().screened();
  }

  private static List<Hit> exactHits(Search search) {
    try (FilterBank bank = bank().screen(false).open(() -> device)) {
      List<Hit> hits = bank.detect(SIGNAL, search);
      assertThat(screened(bank)).isFalse();
      return hits;
    }
  }

  private static ScreenProof.Outcome prove(Plan plan, Scene scene) {
    return new ScreenProof(device, Needs.device("jvm")).verify(plan, scene, 4, 4);
  }

  @ParameterizedTest
  @EnumSource(Scene.class)
  void findsHitsJustAboveTheThresholdAndLittleElse(Scene scene) {
    ScreenProof.Outcome outcome = prove(new Plan(POWER, Method.SHARED, 1024, 4096), scene);
    assertThat(outcome.hits()).isGreaterThanOrEqualTo(4);
    if (scene == Scene.UNDER_A_TONE_80_DB) {
      assertThat(outcome.redone()).isEqualTo(1);
    } else if (scene != Scene.UNDER_A_TONE_20_DB) {
      assertThat(outcome.redone()).isLessThan(0.4);
    }
  }

  @Slow
  @ParameterizedTest
  @ValueSource(ints = {16384, 32768})
  void findsRealValuesInChannelsForASplitTransform(int screenLength) {
    Operation operation =
        Operation.of(SampleType.F32, 3000, Post.VALUE)
            .with(Feature.DETECT)
            .with(Feature.CHANNELS)
            .with(Feature.WITH_VALUE);
    ScreenProof.Outcome outcome =
        prove(new Plan(operation, Method.FFT, 16384, screenLength), Scene.CHIRPS);
    assertThat(outcome.hits()).isGreaterThanOrEqualTo(8);
    assertThat(outcome.redone()).isLessThan(0.5);
  }

  @Test
  void servesThresholdsPeaksTopAndStreams() {
    double[] each =
        IntStream.range(0, FILTERS.size()).mapToDouble(f -> MEAN * (12 + f / 4.0)).toArray();
    try (FilterBank bank = bank().open(() -> device)) {
      for (Search search :
          List.of(
              Search.atLeast(each),
              Search.atLeast(13 * MEAN).peaks(50),
              Search.atLeast(12 * MEAN).top(2))) {
        assertThat(bank.detect(SIGNAL, search)).isNotEmpty().isEqualTo(exactHits(search));
        assertThat(screened(bank)).isTrue();
      }
      assertThat(bank.detect(SIGNAL, Search.all().top(3)))
          .isEqualTo(exactHits(Search.all().top(3)));
      SearchStream stream = bank.stream(SampleType.CF32, Search.atLeast(each));
      List<Hit> hits = new ArrayList<>(stream.push(SIGNAL.slice(0, LENGTH / 2)));
      hits.addAll(stream.push(SIGNAL.slice(LENGTH / 2, LENGTH - LENGTH / 2)));
      assertThat(screened(bank)).isTrue();
      hits.addAll(stream.finish());
      assertThat(hits.stream().map(hit -> List.of(hit.filter(), hit.sample())))
          .containsExactlyInAnyOrderElementsOf(
              exactHits(Search.atLeast(each)).stream()
                  .map(hit -> List.of(hit.filter(), hit.sample()))
                  .toList());
    }
  }

  /** Each seed is a few builds; -Dols.screenKinds=N draws more. */
  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("ols.screenKinds", 1))
        .map(i -> i + Integer.getInteger("ols.seed", 0));
  }

  @Slow
  @ParameterizedTest
  @MethodSource("seeds")
  void changesNoHitWhateverTheOptions(int seed) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Scenario.Kind kind =
        Stream.generate(() -> Scenario.Kind.draw(random, false))
            .filter(
                each ->
                    each.searchable()
                        && !each.paired()
                        && each.decimation() == 1
                        && each.post() != Post.DERIVATIVE)
            .findFirst()
            .orElseThrow();
    int taps = seed % 3 == 2 ? 1 + random.nextInt(20_000) : 1 + random.nextInt(900);
    int length = 60_000 + random.nextInt(60_000) + 20 * taps;
    Scenario job =
        new Scenario(
            Noise.filters(kind.signal(), length, kind.channels() ? 2 : 1, random.nextLong()),
            IntStream.range(0, 20)
                .mapToObj(f -> Noise.signal(kind.taps(), Math.max(1, taps - f), f))
                .toList(),
            false,
            Scenario.pick(random, Mode.values()),
            -1,
            random.nextBoolean(),
            IntStream.range(0, kind.shifts()).mapToDouble(i -> i + 0.625).toArray(),
            1,
            kind.post(),
            1);
    long limit = Scenario.pick(random, 1L << 29, 1L << 33);
    try (FilterBank exact = job.builder(null).memoryLimit(limit).screen(false).open(() -> device);
        FilterBank bank = job.builder(null).memoryLimit(limit).open(() -> device)) {
      double[] top = exact.detect(job.channels(), Search.all().top(5)).values();
      Search search = Search.atLeast(DoubleStream.of(top).min().orElseThrow() * 0.999).withValue();
      assertThat(bank.detect(job.channels(), search))
          .hasSizeGreaterThan(4)
          .isEqualTo(exact.detect(job.channels(), search));
      // Long filters have so few transforms here that five hits can be too many.
      assertThat(screened(bank) || taps > 1000).as("%s with %d taps", kind, taps).isTrue();
      assertThat(device.faults()).isEmpty();
    }
  }

  @Slow
  @Test
  void keepsToTheMemoryLimitInSeveralLaunches() {
    long limit = 64 << 20;
    Samples signal = Noise.signal(SampleType.CF32, 700_001, 3);
    Search search = Search.atLeast(14 * MEAN);
    List<Hit> hits;
    long before = device.allocatedBytes();
    try (FilterBank bank = bank().memoryLimit(limit).open(() -> device)) {
      hits = bank.detect(signal, search);
      assertThat(screened(bank)).isTrue();
      assertThat(device.allocatedBytes() - before).isLessThanOrEqualTo(limit);
    }
    assertThat(device.allocatedBytes()).isLessThanOrEqualTo(before);
    try (FilterBank bank = bank().screen(false).open(() -> device)) {
      assertThat(hits).isNotEmpty().isEqualTo(bank.detect(signal, search));
    }
  }

  @Test
  void isDroppedWhereItMarksTooMuchAndComesBackWithAHigherThreshold() {
    int[] launches = {0};
    Device counting =
        ScreenedDevice.of(
            checks,
            new Faults() {
              @Override
              public void beforeLaunch(Build build) {
                launches[0] += build.kernel().equals("screen_rows") ? 1 : 0;
              }
            });
    Search dense = Search.atLeast(7 * MEAN);
    try (FilterBank bank = bank().open(() -> counting)) {
      assertThat(bank.detect(SIGNAL, dense)).isEqualTo(exactHits(dense));
      assertThat(screened(bank)).isFalse();
      int tried = launches[0];
      assertThat(tried).isPositive();
      assertThat(bank.detect(SIGNAL, dense)).isEqualTo(exactHits(dense));
      assertThat(launches[0]).isEqualTo(tried);
      bank.detect(SIGNAL, Search.atLeast(13 * MEAN));
      assertThat(screened(bank)).isTrue();
    }
  }

  @Test
  void aScreenThatMissesHitsIsCaughtAndTheExactKernelsServe(@TempDir Path unchecked) {
    Device faulty =
        ScreenedDevice.of(
            unchecked,
            new Faults() {
              @Override
              public String source(Build build, String source) {
                return source.replace("#define MARGIN 0.03f", "#define MARGIN -0.01f");
              }
            });
    Search search = Search.atLeast(13 * MEAN);
    try (FilterBank bank = bank().open(() -> faulty)) {
      assertThat(bank.detect(SIGNAL, search)).isEqualTo(exactHits(search));
      assertThat(screened(bank)).isFalse();
    }
    assertThat(faulty.faults()).anyMatch(fault -> fault.contains("the screen gives"));
  }
}
