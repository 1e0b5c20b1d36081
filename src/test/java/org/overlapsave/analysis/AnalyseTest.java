package org.overlapsave.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.overlapsave.analysis.Runs.ok;
import static org.overlapsave.sweep.MethodName.FFT;
import static org.overlapsave.sweep.MethodName.SHARED;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.testing.Ols;

class AnalyseTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"en-US", "de-DE"})
  void writesTheGoldenFilesInEveryLocale(String language) throws IOException {
    Locale usual = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag(language));
    Ols ols;
    try {
      ols = Ols.run("analyse", Runs.STORED, "--out", folder);
    } finally {
      Locale.setDefault(usual);
    }
    assertThat(ols.out())
        .isEqualTo(
            """
            16 points: 11 ok, 1 skipped, 1 failed, 3 missing
            1 failed c2c 1000000 x 1025 x 8, shared 2048: wrong output
            1 skipped: too short, by 801; see "help"

            On Test GPU, shared is 1.59 ± 0.08 times as fast as fft (geometric mean of 3 cases).
            The run is not complete: 1 point failed, and 3 missing.
            8 best times had no rounds; such an interval leaves out what changes between processes.

            method  variant      geomean  cases  noisy         best  best case               worst  worst case
            shared  c2c      1.59 ± 0.08      3      0  4.00 ± 0.20  1000000 x 65 x 2  0.50 ± 0.03  1000000 x 1025 x 2

            method  variant  65 taps  1025
            shared  c2c         2.83  0.50

            variant  method  loses to  in series  from taps  median
            c2c      shared  fft       1 of 2          1025    1025

            Speedups are over fft, with 95%% intervals; ? marks one wider than ±5%%. A case is samples x taps x filters.
            CSV files and report.html: %s
            """
                .formatted(folder));
    assertHolds(folder, Runs.DATA.resolve("golden"), 7);
    assertThat(files(folder.resolve("plots"))).hasSize(11);
    assertThat(folder.resolve("report.html"))
        .content()
        .contains("time (ms)", ">0.50<")
        .containsSubsequence(
            "times as fast as fft",
            "<svg",
            "<table",
            "complex signal and filters",
            "Where the lead changes",
            "1 skipped",
            "ols sweep --preset smoke",
            "60 GB/s")
        .doesNotContain("<script", "src=", "<link", "could not");
  }

  @Test
  void writesWhatTheRScriptWrote() throws IOException {
    Path tables = Runs.DATA.resolve("r-tables");
    Ols.run(
        "analyse",
        tables,
        "--out",
        folder,
        "--layout",
        "original",
        "--label",
        "TitanV_cuFFT_callbacks_R2R");
    Path r2r = folder.resolve("original/r2r");
    assertHolds(r2r, tables.resolve("expected"), 8);
    assertThat(r2r.resolve("AAFFT_results_65.txt"))
        .content()
        .startsWith("2 262144 0.00774 2097152 0.0297 8388608 0.10627\n");
    assertThat(r2r.resolve("cuFFT_results_65.txt"))
        .content()
        .endsWith("\n96 262144 0.36966 2097152 2.52227 8388608 10.0632\n");
  }

  @Test
  void theOriginalLayoutJoinsOnTheCase() throws IOException {
    Dataset inputs = Runs.read(Runs.STORED);
    OriginalTables.write(inputs, Results.of(inputs.rows(), FFT).get(0), "../a b", folder);
    assertThat(folder.resolve("original/c2c/Results_a-b_speedup_1025.txt"))
        .hasContent("2 1000000 2 4 0.5\n8 1000000 8 NA NA\n");
    assertThat(folder.resolve("original/c2c/Best_kFFT_1000000_1025.txt"))
        .hasContent("1000000 1025 2 4 20 NA 2048 NA one\n1000000 1025 8 NA NA NA NA NA one\n");
  }

  @Test
  void theCrossoverIsWhereFftStaysAhead() {
    List<Measurement> rows = new ArrayList<>();
    double[] fftMs = {2, 0.9, 1, 0.8, 0.7};
    for (int i = 0; i < fftMs.length; i++) {
      rows.addAll(List.of(ok(10 * i + 10, SHARED, 1, 0), ok(10 * i + 10, FFT, fftMs[i], 0)));
    }
    assertThat(Crossover.all(CaseResult.join(rows), SHARED, FFT))
        .containsExactly(new Crossover(Runs.point(50, FFT).of(), 40, 20, 30));
  }

  @Test
  void namesStayTextAndEachDeviceHasItsFiles() throws Exception {
    String name = "=../<a href=\"x\">&</a><script>\\(y^2\\)";
    Path run =
        Runs.folder(
            folder.resolve("run"),
            ok(65, SHARED, 1, 0).on(name),
            ok(65, FFT, 2, 0).on(name),
            ok(65, new MethodName(name), 1, 0).on(name),
            ok(65, FFT, 1, 0).on(name + "!"));
    Runs.record(name, "", "ols </dd><script>", List.of()).addTo(run, "");
    assertThat(Ols.run("analyse", run).out()).contains(name).doesNotContain("could not");
    assertThat(run.resolve("report.html"))
        .content()
        .contains("&lt;script&gt;")
        .doesNotContain("<script", "<a ");
    assertThat(run.resolve("speedup.csv")).content().contains("\"'=../<a");
    assertThat(files(run.resolve("tables")))
        .extracting(file -> file.getFileName().toString())
        .containsExactlyInAnyOrder(
            "speedup-c2c-4096-a-href-x-a-script-y-2.csv",
            "speedup-c2c-4096-a-href-x-a-script-y-2-2.csv");
    for (Path plot : files(run.resolve("plots"))) {
      var svg = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(plot.toFile());
      assertThat(svg.getDocumentElement().getTextContent()).contains("script");
    }
  }

  @Test
  void troubleWithPlotsCostsNoTable() throws IOException {
    Files.writeString(folder.resolve("plots"), "in the way");
    Ols ols = Ols.run("analyse", Runs.STORED, "--out", folder);
    assertThat(ols.status()).isZero();
    assertThat(ols.out()).contains("could not make plots/");
    assertHolds(folder, Runs.DATA.resolve("golden"), 7);
  }

  @Test
  void badInputIsNamedAndNothingIsWritten() throws IOException {
    Path out = folder.resolve("out");
    Path unnamed = Files.writeString(folder.resolve("CONV_kFFT.dat"), "9 3 2 0.5 7 0 256 2 one\n");
    Ols ols = Ols.run("analyse", Runs.STORED, unnamed, "--out", out);
    assertThat(ols.status()).isEqualTo(2);
    assertThat(ols.err()).contains("CONV_kFFT.dat", "--variant");
    assertThat(Ols.run("analyse", out).err()).contains("out does not exist");
    assertThat(out).doesNotExist();
    assertThat(Ols.run("analyse", Runs.STORED, "--out", unnamed).err()).contains("it is a file");
    Path best = Files.writeString(folder.resolve("best.csv"), Runs.text(ok(65, FFT, 1, 0)));
    assertThat(Ols.run("analyse", best, "--out", folder).err()).contains("is an input");
  }

  @Test
  void anotherProgramsTimesStandBesideOursUnderAnyNames() throws IOException {
    Path ours = Runs.folder(folder.resolve("ours"), ok(65, SHARED, 1, 0.03), ok(65, FFT, 2, 0));
    Path theirs =
        Files.writeString(
            folder.resolve("theirs.csv"),
            """
        Variant;Precision;Signal Length;Filter Length;Filter Count;Channel Count;Method;Device ms;Device ms error;Device
        C2C;single;4096;65;2;1;cuDNN;8;0,32;gpu
        ../half;single;4096;65;2;3;=x;4;;gpu""");
    Ols ols = Ols.run("analyse", ours, theirs, "--out", folder, "--baseline", "CUDNN");
    assertThat(ols.out())
        .contains("shared is 8.00 ± 0.40 times as fast as cuDNN and fft 4.00 ± 0.16 times");
    assertThat(folder.resolve("methods.csv"))
        .hasContent(
            """
        variant,precision,signal_length,filter_length,filter_count,method,conv_length,device_ms,\
        device_ms_error,speedup,speedup_error,device,channel_count
        c2c,single,4096,65,2,shared,1024,1,0.03,8,0.4,gpu,1
        c2c,single,4096,65,2,fft,1024,2,0,4,0.16,gpu,1
        c2c,single,4096,65,2,cuDNN,0,8,0.32,1,0,gpu,1
        ../half,single,4096,65,2,'=x,0,4,,,,gpu,3
        """);
    assertThat(folder.resolve("tables/speedup-half-3ch-4096.csv")).exists();
    assertThat(folder.resolve("report.html")).content().doesNotContain("Where the lead changes");
    assertThat(Ols.run("analyse", ours, "--baseline", "cufft").err())
        .contains("one of shared, fft");
  }

  @Test
  void severalRunsShareATableAndAPlotAndNoiseIsMarked() throws IOException {
    Path slow = Runs.folder(folder.resolve("slow"), ok(65, SHARED, 1, 0.8), ok(65, FFT, 0.84, 0));
    Path fast =
        Runs.folder(
            folder.resolve("fast"),
            ok(65, SHARED, 0.21, 0).on("newer"),
            ok(65, FFT, 0.42, 0).on("newer"));
    assertThat(Ols.run("analyse", slow, fast, "--out", folder).out().replaceAll(" +", " "))
        .contains(
            "0.84 ± 0.67? times", "newer runs the same cases 4.00", "newer fft 1 1 2.00 ± 0.01\n");
    assertThat(folder.resolve("plots/overview.svg"))
        .content()
        .contains(" gpu\n", " newer\n", " shared\n", " fft\n");
    assertThat(folder.resolve("report.html"))
        .content()
        .contains("A cross marks a value that is too noisy");
  }

  private static void assertHolds(Path actual, Path expected, int count) throws IOException {
    assertThat(files(expected))
        .hasSize(count)
        .allSatisfy(
            file ->
                assertThat(actual.resolve(expected.relativize(file)))
                    .hasSameTextualContentAs(file));
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }
}
