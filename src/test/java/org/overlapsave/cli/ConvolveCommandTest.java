package org.overlapsave.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.overlapsave.internal.check.Direct;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.internal.check.Norms;
import org.overlapsave.io.Fixtures;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Ols;

class ConvolveCommandTest {
  @TempDir Path folder;
  private Path signal;
  private Path filters;

  @BeforeEach
  void writeSmallInputs() throws IOException {
    signal = Files.writeString(folder.resolve("the signal.txt"), "1\n2\n4\n8\n");
    filters = Files.writeString(folder.resolve("filters.txt"), "1\n10\n");
  }

  /** The signal has 70001 samples, and each of three filters 40 taps. */
  @ParameterizedTest
  @CsvSource({
    "F32,  F32,  F32,  19, 70001, VALUE,      --method shared --conv-length 256",
    "F32,  CF32, CF32, 0,  70040, VALUE,      --mode full --method fft",
    "CF32, F64,  CF64, 39, 69962, VALUE,      --mode VALID",
    "F64,  F64,  F32,  0,  70001, VALUE,      --past 39 --precision single",
    "CF32, CF32, CF64, 19, 70001, DERIVATIVE, --post derivative --step -0.5 --precision double",
    "CF32, CF32, F32,  19, 70001, POWER,      --post power",
    "F64,  CF32, F64,  39, 70001, MAGNITUDE,  --post magnitude --past 0"
  })
  void equalsADirectConvolution(
      SampleType x, SampleType h, SampleType y, int first, int count, Post post, String options)
      throws IOException {
    Samples samples = Noise.signal(x, 70_001, 1);
    List<Samples> taps = Noise.filters(h, 40, 3, 1);
    signal = Fixtures.raw(folder.resolve("x." + x.label()), List.of(samples));
    filters = Fixtures.raw(folder.resolve("h." + h.label()), taps);
    Path out = folder.resolve("y." + y.label());

    assertThat(convolve(out, "--filter-count 3 " + options).status()).isZero();

    Samples actual = Fixtures.raw(out, y);
    assertThat(actual.length()).isEqualTo(3 * count);
    for (int f = 0; f < 3; f++) {
      Samples expected = Direct.convolve(samples, taps.get(f), first, count, post, -0.5);
      double error = Norms.squaredDistance(actual.slice(f * count, count), expected);
      assertThat(Math.sqrt(error / Norms.squared(expected))).isLessThan(y.precision().epsilon());
    }
  }

  @Test
  void correlatesAndSaysWhatItRead() throws IOException {
    Path out = folder.resolve("out.csv");
    assertThat(convolve(out, "--correlate --mode valid"))
        .isEqualTo(
            new Ols(
                0,
                "",
                signal
                    + ": 4 samples, real text; 0 lines passed over\n"
                    + filters
                    + ": 1 filter of 2 taps, real text; 0 lines passed over\n"));
    assertThat(numbers(out)).containsExactly(new double[] {21, 42, 84}, within(1e-4));
  }

  @Test
  void theCommaOptionSettlesAnAmbiguousFile() throws IOException {
    Files.writeString(signal, "1,5\n2,25\n");
    Files.writeString(filters, "2\n");
    Path out = folder.resolve("out.csv");
    assertThat(convolve(out, "--comma decimal").status()).isZero();
    assertThat(numbers(out)).containsExactly(new double[] {3, 4.5}, within(1e-4));
    assertThat(convolve(out, "--comma separator").status()).isZero();
    assertThat(numbers(out)).containsExactly(new double[] {2, 10, 4, 50}, within(1e-4));
  }

  @Test
  void anNpyOutputHasRowsIfTheFiltersHave() throws IOException {
    Path out = folder.resolve("out.npy");
    convolve(out, "--mode same");
    assertThat(Files.readString(out, ISO_8859_1)).contains("'shape': (4,)");
    convolve(out, "--filter-count 2");
    assertThat(Files.readString(out, ISO_8859_1)).contains("'shape': (2, 4)");
    filters = Fixtures.npy(folder.resolve("row.npy"), "'<f4'", "(1, 2)", new byte[8]);
    convolve(out, "--mode full");
    assertThat(Files.readString(out, ISO_8859_1)).contains("'shape': (1, 5)");
    assertThat(convolve(out, "--filter-count 2").err()).contains("row.npy has 1 filter, not 2");
  }

  @Test
  void aLateNanLeavesTheOldOutputAndNothingElse() throws IOException {
    Samples samples = Noise.signal(SampleType.F32, 3_000_000, 1);
    samples.set(2_999_000, Double.NaN, 0);
    signal = Fixtures.raw(folder.resolve("x.f32"), List.of(samples));
    Path out = Files.writeString(folder.resolve("out.npy"), "old");
    String[] before = folder.toFile().list();

    Ols run = convolve(out, "--mode same");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("x.f32", "sample 2999000", "NaN");
    assertThat(out).hasContent("old");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder(before);
  }

  @Test
  void namesAFilterThatIsNotFinite() throws IOException {
    Samples taps = Samples.real(new float[] {1, 2, 3, Float.POSITIVE_INFINITY});
    filters = Fixtures.raw(folder.resolve("h.f32"), List.of(taps));
    assertThat(convolve(folder.resolve("out.npy"), "--filter-count 2").err())
        .contains("h.f32", "sample 1 of filter 1", "Infinity");
  }

  @Test
  void integersAreRoundedAndClippedOnlyWhenAsked() throws IOException {
    Files.writeString(signal, "0.1\n-0.5\n0.5\n0.75\n");
    Files.writeString(filters, "2\n");
    Path out = folder.resolve("out.s16");
    assertThat(convolve(out, "--mode same").err())
        .contains("sample 3 of row 0 reaches 1.5", "--clip");
    assertThat(out).doesNotExist();
    assertThat(convolve(out, "--clip").status()).isZero();
    assertThat(Fixtures.parts(Fixtures.raw(out, SampleType.S16)))
        .containsExactly(6554 / 32768.0, -1, 32767 / 32768.0, 32767 / 32768.0);
  }

  @Test
  void aRecordingCarriesItsRateAndFrequencyOn() throws IOException {
    signal = Files.write(folder.resolve("x.sigmf-data"), new byte[16]);
    Files.writeString(
        folder.resolve("x.sigmf-meta"),
        """
        {"global": {"core:datatype": "ci8", "core:sample_rate": 1e6},
         "captures": [{"core:sample_start": 0, "core:frequency": 915e6}]}
        """);
    assertThat(convolve(folder.resolve("y.sigmf-data"), "--shift -25e3 --decimate 3").status())
        .isZero();
    assertThat(Files.readString(folder.resolve("y.sigmf-meta")))
        .contains("cf32_le", "333333.3333333333", "914975000");
    assertThat(convolve(folder.resolve("y.npy"), "--rate 2e6").err()).contains("rates differ");
    assertThat(convolve(folder.resolve("x.sigmf-meta"), "--mode same").err())
        .contains("would replace");
  }

  @Test
  void namesTheChannelOfANan() throws IOException {
    signal =
        Fixtures.raw(
            folder.resolve("x.f32"), List.of(Samples.real(new float[] {1, 2, 3, 4, 5, Float.NaN})));
    assertThat(convolve(folder.resolve("out.npy"), "--channels 2").err())
        .contains("x.f32", "channel 1", "sample 2", "NaN");
  }

  @Test
  void filtersOfDifferentLengthsNeedModeSame() throws IOException {
    Files.writeString(filters, "1\n\n1\n1\n");
    Ols run = convolve(folder.resolve("out.npy"), "--filter-count 2 --mode full");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("differ in length", "mode same");
  }

  @Test
  void runsAStepOfTheUsers() throws IOException {
    Needs.device("cpu");
    Path step =
        Files.writeString(
            folder.resolve("step.cl"),
            "// result: real\nreal post(cplx y, int filter, long n) { return y.x + n; }\n");
    Path out = folder.resolve("out.csv");
    assertThat(
            Ols.run("convolve", signal, filters, out, "--post-file", step, "--device=cpu").status())
        .isZero();
    assertThat(numbers(out)).containsExactly(new double[] {1, 13, 26, 51}, within(1e-3));
  }

  @Test
  void neverReplacesAnInput() throws IOException {
    Path soft = Files.createSymbolicLink(folder.resolve("soft.txt"), signal);
    Path hard = Files.createLink(folder.resolve("hard.txt"), filters);
    for (Path out : List.of(signal, folder.resolve("./filters.txt"), soft, hard)) {
      Ols run = convolve(out, "--mode same");
      assertThat(run.status()).isEqualTo(2);
      assertThat(run.err()).contains("would replace");
    }
    assertThat(signal).hasContent("1\n2\n4\n8\n");
    assertThat(filters).hasContent("1\n10\n");
  }

  @Test
  void tinyAndHugeUnitsAreRightOrRefused() throws IOException {
    Files.writeString(signal, "1e-30\n-2e-30\n");
    Files.writeString(filters, "3e35\n");
    Path out = folder.resolve("out.txt");
    assertThat(convolve(out, "--post power").status()).isZero();
    assertThat(numbers(out)).containsExactly(new double[] {9e10, 36e10}, within(1e6));
    Files.writeString(filters, "3\n");
    assertThat(convolve(out, "--post power").err()).contains("too small for single precision");
  }

  @ParameterizedTest
  @CsvSource({
    "out.npy,         --step 2,               --post derivative",
    "out.npy,         --past 2,               past is 0 to 1",
    "out.npy,         --filter-count 0,       --filter-count",
    "out.npy,         --conv-length 1000,     power of two",
    "out.npy,         --mode full --past 1,   mode same",
    "out.wav,         --mode same,            --rate",
    "out.bin,         --mode same,            --output-format",
    "out.npy,         --paired --filter-count 2, paired",
    "out.npy,         --channel-axis 1,       .npy",
    "out.npy,         --rate 0,               --rate",
    "out.npy,         --clip,                 integers",
    "out.npz,         --mode same,            write .npy",
    "out.wav,         --rate 8 --shift 1,     complex",
    "nowhere/out.npy, --mode same,            no folder"
  })
  void refusesBadOptions(String out, String options, String cause) {
    Ols run = convolve(folder.resolve(out), options);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(cause);
    assertThat(folder.toFile().list()).hasSize(2);
  }

  private Ols convolve(Path out, String options) {
    List<Object> arguments = new ArrayList<>(List.of("convolve", signal, filters, out));
    arguments.addAll(List.of((options + " --device jvm").split(" ")));
    return Ols.run(arguments.toArray());
  }

  private static double[] numbers(Path file) throws IOException {
    return List.of(Files.readString(file).split("[,\n]")).stream()
        .mapToDouble(Double::parseDouble)
        .toArray();
  }
}
