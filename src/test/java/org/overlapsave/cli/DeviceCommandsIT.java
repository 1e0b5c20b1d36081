package org.overlapsave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Ols;
import org.overlapsave.testing.Slow;

/** {@code devices}, {@code check} and {@code tune}, each with a home of its own. */
class DeviceCommandsIT {
  @TempDir Path home;

  private Ols run(Map<String, String> environment, String line) throws Exception {
    ProcessBuilder process = Ols.process((Object[]) line.split(" "));
    process
        .environment()
        .keySet()
        .removeAll(List.of("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "POCL_CACHE_DIR"));
    process.environment().put("HOME", home.toString());
    process.environment().putAll(environment);
    return Ols.finish(process.directory(home.toFile()));
  }

  private List<Path> filesUnder(String folder) throws IOException {
    try (Stream<Path> files = Files.walk(home.resolve(folder))) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  @Test
  void checkPrintsTheErrorOfEachPrecision() {
    Ols check = Ols.run("check", "--device", "jvm");
    assertThat(check.status()).isZero();
    assertThat(check.out())
        .containsPattern("r2r-pp +single +fft +16384 +\\d\\.\\de-0[78] \\(bound 1e-06\\)")
        .containsPattern("c2c +double +shared +8192 +\\d\\.\\de-1[56] \\(bound 1e-14\\)")
        .containsPattern("search +single +shared +8192 +\\d\\.\\de-0[78] ")
        .contains("60 right, 0 wrong");
  }

  @Test
  void unknownDeviceIsRefusedWithTheList() {
    Ols check = Ols.run("check", "--device", "abacus");
    assertThat(check.status()).isEqualTo(2);
    assertThat(check.err()).contains("abacus", "(jvm");
  }

  @Test
  void grantedGpuIsNeverReplacedByTheCpu() throws Exception {
    Needs.that(
        !Ols.run("devices").out().contains(" gpu "), "this test needs a machine with no GPU");
    Map<String, String> granted = Map.of("SLURM_JOB_GPUS", "0");
    Ols sweep = run(granted, "sweep");
    assertThat(sweep.status()).isEqualTo(1);
    assertThat(sweep.err()).contains("Slurm granted", "--device cpu");
    assertThat(home.resolve("results")).doesNotExist();
    assertThat(run(granted, "devices").out()).contains("jvm").doesNotContain("*");
    assertThat(run(granted, "check --device jvm --variant r2r").status()).isZero();
  }

  @Test
  void brokenLoaderLeavesStandardOutputClean() throws Exception {
    Files.writeString(home.resolve("libOpenCL.so.1"), "not a library".repeat(100));
    Ols devices = run(Map.of("LD_LIBRARY_PATH", home.toString()), "devices");
    assertThat(devices.status()).isZero();
    assertThat(devices.out()).contains("jvm").doesNotContain("libOpenCL");
  }

  @Test
  void poclNeedsNoWritableHome() throws Exception {
    Needs.device("cpu");
    Path file = Files.createFile(home.resolve("not a folder"));
    assertThat(run(Map.of("HOME", file.toString()), "devices").out()).containsPattern("\\d +cpu ");
  }

  @Slow
  @Test
  void tuningIsNamedInLaterRunsAndDamageIsSurvived() throws Exception {
    Needs.device("cpu");
    String point = " --device cpu --variant r2r --conv-length 256";
    assertThat(run(Map.of(), "tune --time-limit 1" + point).status()).isZero();
    Path tuning = filesUnder(".config").get(0);
    assertThat(tuning).content().contains("shared.f32.256 = ");
    String sweep =
        "sweep --method shared --signal-length 999 --filter-length 9 --filter-count 2"
            + point
            + " --out ";
    assertThat(run(Map.of(), sweep + "tuned").status()).isZero();
    assertThat(home.resolve("tuned/run.properties"))
        .content()
        .contains(tuning.getFileName().toString());

    Files.writeString(tuning, "nonsense");
    assertThat(filesUnder(".cache")).anyMatch(file -> file.toString().endsWith(".zip"));
    for (Path file : filesUnder(".cache")) {
      Files.writeString(file, "nonsense");
    }
    Ols damaged = run(Map.of(), sweep + "plain");
    assertThat(damaged.status()).as(damaged.err()).isZero();
    assertThat(damaged.err()).contains("set aside");
    assertThat(home.resolve("plain/run.properties")).content().doesNotContain("tuning-");
  }
}
