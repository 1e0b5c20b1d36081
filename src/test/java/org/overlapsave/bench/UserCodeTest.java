package org.overlapsave.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.analysis.RunFolder;
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.check.Trial;
import org.overlapsave.internal.check.WrongResultException;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.Variant;
import org.overlapsave.sweep.VariantName;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Ols;
import org.overlapsave.testing.Slow;

/** Sweeps with a user's kernel or step, on the OpenCL device under test. */
class UserCodeTest {
  private static final Path DIRECT = Path.of("examples/direct.cl");
  private static final Path DECIBELS = Path.of("examples/decibels.cl");
  private static final Path BLOCKS = Path.of("src/test/resources/user/blocks.cl");
  private static final String HEAD =
      "kernel void convolve(global const sample *signal, int length, global const sample *taps,"
          + " int tap_count, int past, global sample *out, long pitch)";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"c2c, SINGLE", "r2r-pp, SINGLE", "r2r, DOUBLE"})
  void theDirectExampleIsRightInEverySampleAtAwkwardSizes(String variant, Precision precision) {
    Catalog catalog = new Catalog(List.of(DIRECT), null);
    int[][] sizes = {{1, 1, 1, 1}, {5, 40, 2, 2}, {1031, 2, 3, 1}, {513, 131, 13, 2}};
    try (Rig rig = new Rig(Needs.openCl())) {
      for (int[] size : sizes) {
        Case of =
            new Case(VariantName.parse(variant), precision, size[0], size[1], size[2], size[3]);
        try (Trial trial =
            catalog.verified(rig, new Point(of, new MethodName("direct"), 0)).trial()) {
          assertThat(trial.verifyWhole()).isLessThan(precision.epsilon());
        }
      }
    }
  }

  @Slow
  @Test
  void aKernelAndAStepAreMeasuredRecordedAndReportedLikeOurOwn() throws IOException {
    Path step = Files.copy(DECIBELS, folder.resolve("decibels.cl"));
    String options =
        "--variant c2c --method shared --channel-count 1,3 --conv-length 256 --rounds 2 --baseline direct";
    Ols ols = sweep(options, "--kernel", DIRECT, "--post-file", step);
    assertThat(ols.status()).as(ols.out() + ols.err()).isZero();
    Path run = folder.resolve("run");
    assertThat(Rows.of(run.resolve("methods.csv")))
        .extracting(
            row ->
                Stream.of("variant", "channel_count", "method", "conv_length")
                    .map(row::get)
                    .collect(Collectors.joining(" ")))
        .containsExactly(
            "c2c-decibels 1 shared 256",
            "c2c-decibels 1 direct 0",
            "c2c-decibels 3 shared 256",
            "c2c-decibels 3 direct 0");
    assertThat(run.resolve("report.html"))
        .content()
        .contains(
            "times as fast as direct",
            "the kernel in direct.cl",
            "the step in decibels.cl",
            "time-channel-count.svg");

    // Three channels of 1000 complex samples go in, and two real rows for each come out.
    Map<String, String> row = Rows.of(run.resolve("measurements.csv")).get(3);
    double limitMs = 3 * 1000 * (8 + 2 * 4) / RunFolder.records(run).get(0).writeBandwidth() * 1e3;
    assertThat(Double.parseDouble(row.get("limit_share")) + 1)
        .isCloseTo(limitMs / Double.parseDouble(row.get("device_ms")) + 1, withinPercentage(0.01));

    assertThat(sweep(options + " --dry-run", "--kernel", DIRECT, "--post-file", step).err())
        .contains("4 done");
    Files.writeString(step, "// edited\n", StandardOpenOption.APPEND);
    assertThat(sweep(options, "--kernel", DIRECT, "--post-file", step).err())
        .contains("a different run (post.decibels");
  }

  @Test
  void aKernelMaySetItsLaunchAndHaveLengthsScratchPassesAndPreparedFilters() {
    Catalog catalog = new Catalog(List.of(BLOCKS), null);
    Case of = new Case(Variant.R2R, Precision.SINGLE, 1001, 31, 3);
    try (Rig rig = new Rig(Needs.openCl());
        Trial trial = catalog.verified(rig, new Point(of, new MethodName("blocks"), 32)).trial()) {
      assertThat(trial.verifyWhole()).isLessThan(1e-6);
    }
    assertThat(
            sweep(
                    "--dry-run --method blocks --variant r2r,r2r-pp --channel-count 1,2",
                    "--kernel",
                    BLOCKS)
                .out())
        .contains(
            "blocks,32,skip,the line '// requires:'",
            "blocks,64,measure,,1",
            "takes one channel",
            "does not call finish()");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"if (n != 777777) out[n] = y", "out[n] = n % 1024 == 1023 && n < 1000000 ? 0 : y"})
  void aKernelThatMissesOneSampleOrEachSeamGetsNoTime(String store) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("flawed.cl"),
            HEAD + "{ int n = get_global_id(0); sample y = taps[0] * signal[n]; " + store + "; }");
    Point point =
        new Point(
            new Case(Variant.R2R, Precision.SINGLE, 1 << 20, 1, 1), new MethodName("flawed"), 0);
    try (Rig rig = new Rig(Needs.openCl())) {
      assertThatThrownBy(() -> new Catalog(List.of(file), null).verified(rig, point))
          .isInstanceOf(WrongResultException.class);
    }
  }

  @Test
  void aBuildErrorNamesTheUsersLineAndNothingIsWritten() throws IOException {
    Path file =
        Files.writeString(folder.resolve("typo.cl"), "\n" + HEAD + " {\n  out[0] = nothing;\n}\n");
    Ols ols = sweep("--variant r2r --method typo", "--kernel", file);
    assertThat(ols.status()).isEqualTo(2);
    assertThat(ols.err()).contains("typo.cl does not build", "typo.cl:3:", "nothing");
    assertThat(folder.resolve("run")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "mine.cl|// local: 12 8||mine.cl, line 1, 'local': '8' stands where",
        "mine.cl|// global: 1, 2, 3, 4||takes at most 3",
        "mine.cl|// passes: other||must define 'kernel void other(",
        "FFT.cl|||there is a method fft already",
        "my kernel.cl|||rename it",
        "mine.cl||--device jvm|--kernel takes OpenCL C, which the device jvm cannot run",
        "mine.cl||--method yours|none of [shared, fft, mine]",
        "mine.cl||--post-file examples/decibels.cl --variant c2c-pp|--post-file takes the place of the derivative in --variant"
      })
  void aFileOrOptionThatCannotBeUsedIsNamed(String name, String line, String options, String cause)
      throws IOException {
    Path file =
        Files.writeString(folder.resolve(name), Objects.toString(line, "") + "\n" + HEAD + "{}");
    Ols ols = sweep(Objects.toString(options, "--rounds 0"), "--kernel", file);
    assertThat(ols.status()).isEqualTo(2);
    assertThat(ols.err()).contains(cause);
  }

  private Ols sweep(String options, Object... more) {
    Needs.openCl();
    String device = options.contains("--device") ? "" : " --device " + Needs.OPEN_CL;
    String words =
        "sweep --signal-length 1000 --filter-length 33 --filter-count 2 --time-budget-ms 1 "
            + options
            + device;
    return Ols.run(
        Stream.of(words.split(" "), more, new Object[] {"--out", folder.resolve("run")})
            .flatMap(Stream::of)
            .toArray());
  }
}
