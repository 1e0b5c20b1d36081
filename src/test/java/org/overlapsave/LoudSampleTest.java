package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.testing.Needs;

/** A loud sample must not spoil the results that it has no part in. */
class LoudSampleTest {
  private static BankBuilder builder(String device, Post post, float... taps) {
    Needs.device(device);
    return FilterBank.real(taps).post(post).device(device).method(Method.SHARED).convLength(256);
  }

  @ParameterizedTest
  @MethodSource(Needs.DEVICES)
  void itsRoundingMakesNoHitAndHidesNone(String device) {
    try (FilterBank bank = builder(device, Post.MAGNITUDE, 1, 1, 1).open()) {
      Random random = new Random(1);
      for (double spike : new double[] {2e9, 1e18}) {
        Samples signal = Noise.signal(SampleType.F32, 20_000, 1);
        signal.set(7000, spike, 0);
        // In the spike's segment, one event just reaches the threshold and one just fails to.
        for (int n = 0; n < 3; n++) {
          signal.set(7010 + n, 3.34, 0);
          signal.set(7020 + n, 3.33, 0);
        }
        Scenario job =
            Scenario.plain(
                List.of(Noise.signal(SampleType.F32, 20_000, 2), signal),
                List.of(Samples.real(new float[] {1, 1, 1})),
                Post.MAGNITUDE,
                1);
        for (Way way : Way.values()) {
          List<Hit> hits = way.detect(bank, job, Search.atLeast(10), random);
          assertThat(hits)
              .extracting(Hit::channel, Hit::sample)
              .containsExactly(tuple(1, 6999L), tuple(1, 7000L), tuple(1, 7001L), tuple(1, 7011L));
          assertThat(hits.get(0).value()).isCloseTo(spike, withinPercentage(1e-4));
          assertThat(hits.get(3).value()).isCloseTo(10.02, within(1e-4));
        }
      }
    }
  }

  /** Shifts, decimation and filters of two lengths all pass through the direct sums. */
  @Property(tries = 40, seed = "1", shrinking = ShrinkingMode.OFF)
  void settledHitsAreThoseOfTheDefinition(@ForAll Random random, @ForAll Way way) {
    Scenario.Kind drawn = Scenario.Kind.draw(random, false);
    Scenario.Kind kind =
        new Scenario.Kind(
            SampleType.F32,
            SampleType.F32,
            Post.POWER,
            drawn.channels(),
            drawn.paired(),
            drawn.shifts(),
            drawn.decimation());
    Scenario job = Scenario.draw(random, kind, 60, true);
    job.signal().set(random.nextInt(job.signal().length()), Scenario.pick(random, 1e8, 1e17), 0);
    double threshold = 3.21;
    List<Samples> rows = IntStream.range(0, job.rows()).mapToObj(job::expected).toList();
    double[] thresholds =
        DoubleStream.generate(() -> threshold).limit(job.filters().size()).toArray();
    Wanted wanted = new Wanted(thresholds, 0, 0, true);
    try (FilterBank bank = job.builder("jvm").open()) {
      wanted.assertHits(way.detect(bank, job, wanted.search(), random), job, rows);
    }
  }

  @ParameterizedTest
  @MethodSource(Needs.DEVICES)
  void aQuietSampleFarFromItKeepsItsPower(String device) {
    float[] values = new float[20_000];
    Arrays.fill(values, 1e-6f);
    values[0] = 1e18f;
    values[15_000] = 1e-5f;
    try (FilterBank bank = builder(device, Post.POWER, 1).open()) {
      assertThat(bank.convolve(values)[0][15_000]).isCloseTo(1e-10f, withinPercentage(1e-3));
      assertThat(bank.detect(Samples.real(values), Search.atLeast(5e-11)).samples())
          .containsExactly(0, 15_000);
    }
  }

  @ParameterizedTest
  @MethodSource(Needs.DEVICES)
  void eachChannelIsAsRightAsItWouldBeAlone(String device) {
    List<Samples> channels = new ArrayList<>();
    for (double size : new double[] {1e30, 1, 0, 1e-30}) {
      Samples channel = Noise.signal(SampleType.F32, 100, 1);
      for (int n = 0; n < channel.length(); n++) {
        channel.set(n, size * channel.re(n), 0);
      }
      channels.add(channel);
    }
    Scenario job =
        Scenario.plain(channels, List.of(Samples.real(new float[] {1, 1, 1})), Post.MAGNITUDE, 1);
    try (FilterBank bank = builder(device, Post.MAGNITUDE, 1, 1, 1).open()) {
      for (Way way : Way.values()) {
        job.assertAnswer(way.convolve(bank, job, new Random(1)));
      }
    }
  }
}
