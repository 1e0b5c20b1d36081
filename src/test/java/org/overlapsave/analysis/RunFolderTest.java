package org.overlapsave.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.overlapsave.analysis.Runs.ok;
import static org.overlapsave.analysis.Runs.point;
import static org.overlapsave.sweep.MethodName.FFT;
import static org.overlapsave.sweep.MethodName.SHARED;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.model.InputException;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Point;
import org.overlapsave.testing.Ols;

class RunFolderTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+x", "-11 from \"a\", b; c", "@x", "'=x", "'", "# 1", "ü €"})
  void textReadsBackUnchangedAndIsNoFormula(String text) throws IOException {
    Measurement row = Measurement.failed(point(65, FFT), text, text, 2);
    assertThat(row.csvRow()).doesNotContainPattern(",\"?[=+@-]");
    assertThat(RunFolder.measurements(Runs.folder(folder, row))).containsExactly(row);
  }

  @Test
  void aRowIsOneLine() {
    assertThat(Measurement.skipped(point(65, FFT), "gpu", "build\r\nlog\n").csvRow())
        .isEqualTo("c2c,single,4096,65,2,fft,1024,skipped,build log,,,,,,gpu,,,1,grid\r\n");
  }

  @Test
  void aFileCutAtAnyByteGivesItsWholeRowsOnly() throws IOException {
    List<Measurement> rows =
        List.of(
            ok(65, SHARED, 0.125, 0.001),
            Measurement.skipped(point(97, FFT), "gpu", "needs 9, has \"3\""),
            ok(65, FFT, 0.25, 0.001));
    String text = Runs.text(rows.toArray(Measurement[]::new));
    for (int length = 0; length <= text.length(); length++) {
      String kept = text.substring(0, length);
      Files.writeString(folder.resolve("measurements.csv"), kept);
      int whole = (int) Math.max(0, kept.chars().filter(c -> c == '\n').count() - 1);
      assertThat(RunFolder.measurements(folder)).as(kept).isEqualTo(rows.subList(0, whole));
      List<Measurement> analysed =
          MeasurementsFile.read(folder.resolve("measurements.csv"), false, note -> {});
      assertThat(analysed).as(kept).isEqualTo(rows.subList(0, Math.max(whole, analysed.size())));
    }
  }

  @Test
  void aTimeReplacesAFailureInAnyShardAndTheFastestRepeatStays() throws IOException {
    Measurement crashed = Measurement.failed(point(65, FFT), "gpu", "crash", Measurement.GRID);
    Measurement hung = Measurement.failed(point(97, FFT), "gpu", "hang", Measurement.GRID);
    Measurement wrong = Measurement.failed(point(97, FFT), "gpu", "wrong", Measurement.GRID);
    Files.writeString(
        folder.resolve("measurements-0.csv"),
        Runs.text(crashed, ok(65, FFT, 3, 0), ok(65, FFT, 2, 0.1), hung));
    Files.writeString(
        folder.resolve("measurements-1.csv"), Runs.text(ok(65, FFT, 2, 0.2), crashed, wrong));
    assertThat(RunFolder.measurements(folder)).containsExactly(ok(65, FFT, 2, 0.1), wrong);
  }

  @Test
  void everyAttemptKeepsItsRecord() throws IOException {
    RunRecord first =
        Runs.record("gpü", "warm", "ols sweep\n--out 'a=b\\c'", List.of(point(65, FFT)));
    RunRecord second = Runs.record("gpü", "cold", "", List.of());
    assertThat(first.addTo(folder, "")).hasFileName("run.properties");
    assertThat(second.addTo(folder, "")).hasFileName("run.2.properties");
    assertThat(RunFolder.records(folder)).containsExactlyInAnyOrder(first, second);
    assertThat(second.differencesFrom(first))
        .containsExactly("measuring options 'warm' there, 'cold' here");
  }

  @Test
  void aNewerOrDamagedRecordIsRefusedByName() throws IOException {
    Files.writeString(folder.resolve("run.properties"), "format=3\nversion=9.1\nplanned=?\n");
    assertThatThrownBy(() -> Runs.read(folder))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("run.properties has format 3", "9.1");
    Files.writeString(folder.resolve("run.properties"), "format=1\nplanned=c2c single\n");
    assertThatThrownBy(() -> Runs.read(folder)).hasMessageContaining("run.properties is damaged");
  }

  @Test
  void countsWhatNoShardHasMeasured() throws IOException {
    List<Point> grid =
        List.of(point(65, FFT), point(65, SHARED), point(97, FFT), point(97, SHARED));
    Runs.record("gpu", "", "", grid).addTo(folder, "-0-of-3");
    assertThat(Coverage.counts(Runs.read(folder))).endsWith("0 failed, 4 missing");
    Runs.record("gpu", "", "", grid).addTo(folder, "-1-of-3");
    Files.writeString(folder.resolve("measurements-0-of-3.csv"), Runs.text(ok(65, FFT, 1, 0)));
    Files.writeString(
        folder.resolve("measurements-1-of-3.csv"),
        Runs.text(Measurement.skipped(point(97, FFT), "gpu", "too long")));
    assertThat(Coverage.counts(Runs.read(folder)))
        .isEqualTo("4 points: 1 ok, 1 skipped, 0 failed, 2 missing");
  }

  @Property(seed = "1", tries = 100)
  void anySetOfPointsSurvivesItsText(@ForAll List<@IntRange(min = 2, max = 15) Integer> codes) {
    List<Point> points =
        codes.stream()
            .distinct()
            .map(n -> point(n / 2, n % 2 == 0 ? FFT : new MethodName("mine")))
            .toList();
    assertThat(PointBlocks.parse(PointBlocks.format(points)))
        .containsExactlyInAnyOrderElementsOf(points);
  }

  /** The folder and its tables are as release 0.1.0 wrote them, in two shards. */
  @Test
  void aFolderOfFormat1GivesTheTablesThatItsReleaseGave() throws IOException {
    Path old = Runs.DATA.resolve("format-1");
    assertThat(Ols.run("analyse", old, "--out", folder).out())
        .contains("16 points: 12 ok, 4 skipped, 0 failed, 0 missing");
    for (String table : List.of("speedup.csv", "crossover.csv", "conv_length.csv")) {
      assertThat(folder.resolve(table)).hasSameTextualContentAs(old.resolve(table));
    }
    assertThat(Runs.read(folder.resolve("best.csv")).rows())
        .hasSize(8)
        .isEqualTo(Runs.read(old.resolve("best.csv")).rows());
    assertThat(Ols.run("compare", old, folder.resolve("best.csv"), "--fail-if-slower", 0).status())
        .isZero();
  }
}
