package org.overlapsave.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.overlapsave.analysis.Runs.ok;
import static org.overlapsave.sweep.MethodName.FFT;
import static org.overlapsave.sweep.MethodName.SHARED;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.testing.Ols;

class CompareTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "0.5, 0.001, 2.00 faster, 0",
    "1.005, 0.001, 1.00 same, 0",
    "1.02, 0.02, 0.98 same, 0",
    "1.02, 0.01, 0.98 same, 0",
    "1.04, 0.001, 0.96 slower, 0",
    "1.06, 0.001, 0.94 slower, 1",
    "1.1, 0.1, 0.91 too noisy, 0",
    "2, 0.1, 0.50 slower, 1",
    "1.04, NaN, 0.96 same, 0",
    "1.06, NaN, 0.94 too noisy, 1",
    "1.1, NaN, 0.91 slower, 1"
  })
  void judgesByTheErrors(double ms, double error, String verdict, int status) throws IOException {
    Path before = run("before", ok(65, FFT, 1, error));
    Path after = run("after", ok(65, FFT, ms, error));
    Ols ols = Ols.run("compare", before, after, "--fail-if-slower", 5, "--all");
    assertThat(squeezed(ols).replaceAll(" ± \\S+", "")).contains(verdict + "\n");
    assertThat(ols.status()).isEqualTo(status);
    assertThat(Ols.run("compare", before, after).status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 10})
  void chanceAloneChangesAboutOneResultInAThousand(int rounds) {
    Random random = new Random(rounds);
    Supplier<Measurement> result =
        () -> {
          Estimate time =
              Estimate.mean(
                  DoubleStream.generate(() -> random.nextGaussian(1, 0.02))
                      .limit(rounds)
                      .toArray());
          return ok(65, FFT, time.value(), time.error());
        };
    Case of = Runs.point(65, FFT).of();
    long changed =
        Stream.generate(() -> new Change(of, FFT, result.get(), result.get()).verdict())
            .limit(10_000)
            .filter(Set.of(Change.Verdict.FASTER, Change.Verdict.SLOWER)::contains)
            .count();
    assertThat(changed).isLessThan(25);
  }

  @Test
  void givesMeansForEachMethodAndForTheFasterOne() throws IOException {
    Path before = Files.createDirectory(folder.resolve("original"));
    Files.writeString(
        before.resolve("SM_C2C.dat"), "4096 65 2 8 7 0 256 2 one\n4096 97 2 2 7 0 256 2 one\n");
    Files.writeString(before.resolve("cuFFT_C2C.dat"), "4096 65 2 3 7 0 1024 2 cuFFT\n");
    Path after =
        run(
            "after",
            ok(65, SHARED, 1, 0),
            ok(65, FFT, 1.5, 0),
            ok(97, SHARED, 1, 0),
            ok(97, FFT, 4, 0));
    Path csv = folder.resolve("changes.csv");
    assertThat(squeezed(Ols.run("compare", before, after, "--csv", csv)))
        .contains(
            "c2c shared 2 4.00 2 0 0 0 0 0\nc2c fft 1 2.00 1 0 0 0 0 1\nc2c best 1 3.00 1 0 0 0 0 0\n",
            "after, on gpu",
            "all ratios: 3.17");
    assertThat(csv)
        .hasContent(
            """
            variant,precision,signal_length,filter_length,filter_count,method,before_ms,after_ms,\
            ratio,ratio_error,verdict,before_device,after_device
            c2c,single,4096,65,2,shared,8,1,8,0.24,faster,original,gpu
            c2c,single,4096,65,2,fft,3,1.5,2,0.06,faster,original,gpu
            c2c,single,4096,97,2,shared,2,1,2,0.06,faster,original,gpu
            c2c,single,4096,97,2,fft,,4,,,only after,original,gpu
            """);
  }

  @Test
  void aCaseThatNowFailsStopsTheBuild() throws IOException {
    Path before = run("before", ok(65, FFT, 1, 0), ok(97, FFT, 1, 0));
    Path after =
        run("after", Measurement.failed(Runs.point(65, FFT), "gpu", "wrong", Measurement.GRID));
    Ols ols = Ols.run("compare", before, after, "--fail-if-slower", 5);
    assertThat(ols.status()).isEqualTo(1);
    assertThat(ols.err().lines()).containsExactly("ols: c2c 4096 x 65 x 2 fft now fails");
  }

  @Test
  void refusesWhatCannotBeCompared() throws IOException {
    Path one = run("one", ok(65, FFT, 1, 0));
    Path two = run("two", ok(65, FFT, 1, 0), ok(65, FFT, 1, 0).on("other"));
    assertThat(Ols.run("compare", one, two).err()).contains("several devices (gpu, other)");
    assertThat(Ols.run("compare", one, run("far", ok(97, FFT, 1, 0))).err())
        .contains("no time for the same case");
    assertThat(Ols.run("compare", one, one, "--csv", one.resolve("measurements.csv")).err())
        .contains("is an input");
  }

  @Test
  void aMethodThatHasLostItsTimeStopsTheBuildUnlessItWasNotAskedFor() throws IOException {
    Path before = run("before", ok(65, SHARED, 1, 0), ok(65, FFT, 3, 0));
    Measurement fft = ok(65, FFT, 3, 0);
    Measurement skip = Measurement.skipped(Runs.point(65, SHARED), "gpu", "no room");
    Path missing = run("missing", fft);
    Runs.record("gpu", "", "", List.of(fft.point(), skip.point())).addTo(missing, "");
    Path unasked = run("unasked", fft);
    Runs.record("gpu", "", "", List.of(fft.point())).addTo(unasked, "");
    Measurement wrong = Measurement.failed(skip.point(), "gpu", "wrong", Measurement.GRID);
    Map.of(
            run("skipped", skip, fft),
            "is now skipped: no room",
            run("only-skipped", skip),
            "is now skipped: no room",
            missing,
            "was planned, and has no time",
            run("bare", fft),
            "has no time, and the best that is left is 200% slower",
            run("wrong", wrong, Runs.round(0, 512, SHARED, 1), fft),
            "now fails at convolution length 1024")
        .forEach(
            (after, complaint) -> {
              Ols ols = Ols.run("compare", before, after, "--fail-if-slower", 5);
              assertThat(ols.err().lines())
                  .containsExactly("ols: c2c 4096 x 65 x 2 shared " + complaint);
              assertThat(ols.status()).isOne();
            });
    assertThat(Ols.run("compare", before, unasked, "--fail-if-slower", 5).status()).isZero();
  }

  @Test
  void listsTheLargestChangesAndWithAllEveryCase() throws IOException {
    Path before =
        run(
            "before",
            IntStream.rangeClosed(1, 100)
                .mapToObj(n -> ok(n, FFT, 50, 0.4))
                .toArray(Measurement[]::new));
    Path after =
        run(
            "after",
            IntStream.rangeClosed(1, 100)
                .mapToObj(n -> ok(n, FFT, Math.max(50, n), 0))
                .toArray(Measurement[]::new));
    String brief = squeezed(Ols.run("compare", before, after));
    assertThat(brief.lines().skip(1).findFirst())
        .hasValue("c2c 4096 x 100 x 2 fft 50.0000 100.0000 0.50 ± 0.01 slower");
    assertThat(brief)
        .contains("and 20 more changes", "50 of 100 times agree", "median is ±0.80%")
        .doesNotContain("x 50 x");
    assertThat(Ols.run("compare", before, after, "--all").out().lines())
        .filteredOn(line -> line.contains("4096 x"))
        .hasSize(100);
  }

  @Test
  void aBaselineLetsMethodsOfDifferentNamesMeet() throws IOException {
    Path theirs = run("theirs", ok(65, new MethodName("cuDNN"), 6, 0));
    Path ours = run("ours", ok(65, SHARED, 1, 0), ok(65, FFT, 3, 0));
    assertThat(Ols.run("compare", theirs, ours).err()).contains("--baseline");
    assertThat(squeezed(Ols.run("compare", theirs, ours, "--baseline", "cudnn")))
        .contains("c2c shared 1 6.00 1", "c2c fft 1 2.00 1");
  }

  private Path run(String name, Measurement... rows) throws IOException {
    return Runs.folder(folder.resolve(name), rows);
  }

  private static String squeezed(Ols ols) {
    return ols.out().replaceAll(" +", " ");
  }
}
