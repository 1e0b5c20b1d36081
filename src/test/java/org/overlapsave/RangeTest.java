package org.overlapsave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.overlapsave.Scenario.pick;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Slow;

/** Tiny and huge data: scaled by powers of two, a job has the same answer, scaled. */
class RangeTest {
  @Property(tries = 200, seed = "1", shrinking = ShrinkingMode.OFF)
  void aResultThatFitsIsRightOnJvm(
      @ForAll Random random, @ForAll("types") SampleType type, @ForAll Post post) {
    check("jvm", type, type, post, pick(random, Method.values()), random);
  }

  /** Here single precision is single throughout, so a missed shift would overflow. */
  @Slow
  @ParameterizedTest
  @CsvSource({"F32, F32, VALUE, SHARED", "CF32, F32, DERIVATIVE, FFT", "F32, CF32, POWER, SHARED"})
  void aResultThatFitsIsRightOnOpenCl(
      SampleType signal, SampleType taps, Post post, Method method) {
    Needs.openCl();
    Random random = new Random(2);
    for (int i = 0; i < 40; i++) {
      check(Needs.OPEN_CL, signal, taps, post, method, random);
    }
  }

  private static void check(
      String device, SampleType type, SampleType taps, Post post, Method method, Random random) {
    int most = type.precision() == Precision.SINGLE ? 127 : 1023;
    int signalShift = exponent(random, 26 - most, most);
    int stepShift = post == Post.DERIVATIVE ? exponent(random, -most / 2, most / 2) : 0;
    int resultLimit = (most - 12) / post.degree();
    int net = signalShift - stepShift;
    int low = Math.max(26 - most, -resultLimit - net);
    int high = Math.min(most, resultLimit - net);
    int[] shifts = {exponent(random, low, high), exponent(random, low, high)};
    Scenario plain =
        Scenario.plain(
            Noise.signal(type, 1500, random.nextLong()),
            Noise.filters(taps, 33, 2, random.nextLong()),
            post);
    Scenario job =
        Scenario.plain(
            List.of(scaled(plain.signal(), signalShift)),
            IntStream.range(0, 2).mapToObj(f -> scaled(plain.filters().get(f), shifts[f])).toList(),
            post,
            Math.scalb(1.0, stepShift));
    try (FilterBank bank = job.builder(device).method(method).convLength(256).open()) {
      List<Samples> rows = pick(random, Way.values()).convolve(bank, job, random);
      plain.assertAnswer(
          IntStream.range(0, 2)
              .mapToObj(f -> scaled(rows.get(f), -post.degree() * (net + shifts[f])))
              .toList());
      if (post == Post.POWER || (device.equals("jvm") && !job.outputType().complex())) {
        double largest = IntStream.range(0, 1500).mapToDouble(rows.get(1)::re).max().orElseThrow();
        Hits hits =
            bank.detect(
                job.signal(), Search.atLeast(Double.POSITIVE_INFINITY, largest * 0.999).top(1));
        assertThat(hits.get(0).value()).isCloseTo(largest, withinPercentage(1e-3));
      }
    }
  }

  private static int exponent(Random random, int low, int high) {
    return pick(random, low, high, low + random.nextInt(high - low + 1));
  }

  private static Samples scaled(Samples samples, int exponent) {
    Samples result = Samples.allocate(samples.type(), samples.length());
    for (int i = 0; i < samples.length(); i++) {
      result.set(i, Math.scalb(samples.re(i), exponent), Math.scalb(samples.im(i), exponent));
    }
    return result;
  }

  @ParameterizedTest
  @CsvSource({
    "1e30, 1e10, VALUE, too large", "1e-30, 1e-20, VALUE, too small",
    "1e21, 1, POWER, too large", "1e-21, 1, POWER, too small"
  })
  void aResultThatDoesNotFitIsAnErrorThatPointsToDouble(
      float sample, float tap, Post post, String what) {
    Samples signal = Samples.real(new float[] {sample, 0, sample});
    BankBuilder builder = FilterBank.real(new float[] {tap}).post(post).device("jvm");
    try (FilterBank bank = builder.open()) {
      List<Runnable> calls =
          List.of(
              () -> bank.convolve(signal),
              () -> bank.detect(signal, Search.all().top(1)),
              () -> {
                ConvolutionStream stream = bank.stream(SampleType.F32);
                stream.push(signal);
                stream.finish();
              });
      for (Runnable call : calls) {
        assertThatThrownBy(call::run)
            .isInstanceOf(InputException.class)
            .hasMessageContainingAll("filter 0", what, "use double precision");
      }
    }
    try (FilterBank bank = builder.precision(Precision.DOUBLE).open()) {
      assertThat(bank.convolve(signal).get(0).re(0))
          .isCloseTo(Math.pow((double) sample * tap, post.degree()), withinPercentage(1e-10));
    }
  }

  @Test
  void aQuietStretchOfALoudSignalIsNoError() {
    try (FilterBank bank = FilterBank.real(new float[] {1}).post(Post.POWER).device("jvm").open()) {
      ConvolutionStream stream = bank.stream(SampleType.F32);
      assertThat(stream.push(Samples.real(new float[] {1e-30f})).get(0).re(0)).isZero();
      assertThat(stream.push(Samples.real(new float[] {2})).get(0).re(0)).isEqualTo(4);
      assertThat(stream.finish().get(0).length()).isZero();
    }
  }

  @Test
  void singlePrecisionTakesDoubleInputThatFits() {
    try (FilterBank bank =
        FilterBank.real(new double[] {1e-60}).precision(Precision.SINGLE).device("jvm").open()) {
      Samples row = bank.convolve(Samples.real(new double[] {3e30})).get(0);
      assertThat(row.type()).isEqualTo(SampleType.F32);
      assertThat(row.re(0)).isCloseTo(3e-30, withinPercentage(1e-4));
      assertThatThrownBy(() -> bank.convolve(Samples.real(new double[] {1e60})))
          .hasMessageContaining("the signal is too large for single precision");
      assertThatThrownBy(() -> bank.convolve(Samples.real(new double[] {1e-60})))
          .hasMessageContaining("the signal is too small for single precision");
    }
  }

  @Provide
  Arbitrary<SampleType> types() {
    return Arbitraries.of(SampleType.FLOATING);
  }
}
