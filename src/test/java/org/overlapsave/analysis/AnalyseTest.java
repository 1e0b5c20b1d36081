package org.overlapsave.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.overlapsave.analysis.Runs.ok;
import static org.overlapsave.model.Method.FFT;
import static org.overlapsave.model.Method.SHARED;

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

            Speedup of shared over fft on Test GPU (case: samples x taps x filters)
            variant  cases  geomean  best  best case         worst  worst case
            c2c          3     1.59  4.00  1000000 x 65 x 2   0.50  1000000 x 1025 x 2
            r2r          0        -     -                        -

            taps    65  1025
            c2c   2.83  0.50
            r2r      -     -

            CSV files and report.html: %s
            """
                .formatted(folder));
    assertHolds(folder, Runs.DATA.resolve("golden"), 6);
    assertThat(files(folder.resolve("plots"))).hasSize(10);
    assertThat(folder.resolve("report.html"))
        .content()
        .contains("<h2>Test GPU</h2>", "ols sweep --preset smoke", "60 GB/s", "time (ms)", ">0.50<")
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
    OriginalTables.write(inputs, Results.of(inputs.rows()).get(0), "../a b", folder);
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
    assertThat(Crossover.all(CaseResult.join(rows)))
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
    assertHolds(folder, Runs.DATA.resolve("golden"), 6);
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
