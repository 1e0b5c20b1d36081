package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.overlapsave.Scenario.pick;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.testing.Needs;

class DetectionTest {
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
    Wanted wanted =
        new Wanted(
            new double[] {2, 1, 1},
            pick(random, 0, 1, 3, 500),
            pick(random, 0, 1, 40, 5000),
            false);
    try (FilterBank bank =
        job.builder("jvm").memoryLimit(pick(random, 1L << 14, 1L << 28)).open()) {
      wanted.assertHits(
          way.detect(bank, job, wanted.search(), random),
          job,
          List.of(job.signal(), job.signal(), job.signal()));
    }
  }

  @ParameterizedTest
  @MethodSource(Needs.DEVICES)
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
