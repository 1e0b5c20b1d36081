package org.overlapsave.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.overlapsave.analysis.Runs.ok;
import static org.overlapsave.sweep.MethodName.FFT;
import static org.overlapsave.sweep.MethodName.SHARED;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.model.InputException;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Variant;
import org.overlapsave.sweep.VariantName;

class DatasetTest {
  private static final String SHARED_ROW = "4096 65 2 0.5 7 0 1024 2 one\n";
  private static final String FFT_ROW = "4096 65 2 1.5 7 0 1024 2 cuFFT\n";

  @TempDir Path folder;

  static Stream<String> savedAnotherWay() throws IOException {
    String clean = Files.readString(Runs.STORED.resolve("measurements.csv"));
    UnaryOperator<List<String>> decimalCommas =
        cells -> cells.stream().map(cell -> cell.replace('.', ',')).toList();
    return Stream.of(
        "\uFEFF" + rewrite(clean, ';', decimalCommas) + ";;;;\r\n\r\n",
        rewrite(clean, ',', decimalCommas),
        rewrite(clean, '\t', cells -> cells),
        rewrite(clean, ',', DatasetTest::reversedWithANote),
        "My run; 2 of 3\n\n" + clean.replace("\r\n", "\n\n"),
        clean.replace("signal_length", "Signal Length").replace("c2c", "C2C").replace(",ok", ",OK"),
        clean.replace("1000000", "1.000.000").replace("1025", "\"1,025\""),
        clean.stripTrailing(),
        clean + clean,
        clean + "r2r,single,1000000,65,2,fft,1024,ok,,0.1,0.001,9.5,20,2.5E-7,Test GPU,budget,0.8");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("savedAnotherWay")
  void aFileSavedAnotherWayGivesTheSameRows(String text) throws IOException {
    assertThat(Runs.read(file("saved.csv", text)).rows())
        .hasSize(13)
        .isEqualTo(Runs.read(Runs.STORED).rows());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        ",0.25,|,fast,|line 3: column 10 has 'fast' where a number should be",
        ",fft,|,,|line 3: the method is empty",
        ",0.25,|,0,25,|line 3: 20 cells, but the header has 19",
        ",97,|,1.000,|line 3: column 4 has '1.000' where a count should be",
        ",97,|,0,|line 3: column 4 is 0",
        ",fft,|,\"fft,|a quotation mark further up is not closed",
        ",device_ms,|,time,|line 1: not a table of measurements: no column device_ms",
        ",host_ms,|,device_ms,|line 1: two columns are named device_ms"
      })
  void badInputNamesFileLineAndCause(String good, String bad, String message) throws IOException {
    String text = Runs.text(ok(65, SHARED, 1, 0), ok(97, FFT, 0.25, 0), ok(9, SHARED, 1, 0));
    Path file = file("edited.csv", text.replace(good, bad));
    assertThatThrownBy(() -> Runs.read(file))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(file.toString(), message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-0.5", "NaN", "-nan", "inf", "NA"})
  void whatIsNoTimeNeverWins(String time) throws IOException {
    Path timings = file("C2C.dat", SHARED_ROW + "4096 65 2 " + time + " 7 0 512 2 one\n");
    Path rows = file("m.csv", Runs.text(ok(65, FFT, 0.25, 0)).replace("0.25", time));
    Dataset inputs = Runs.read(timings, rows);
    assertThat(Coverage.counts(inputs)).isEqualTo("3 points: 1 ok, 0 skipped, 2 failed");
    assertThat(CaseResult.join(inputs.rows()))
        .extracting(result -> result.ms(MethodName.ORIGINAL_SHARED) + " " + result.ms(FFT))
        .containsExactly("0.5 NaN");
  }

  @ParameterizedTest
  @CsvSource({
    "OLS_SM_C2C_perf.dat,,C2C",
    "OLS_cuFFT_R2R_pp_perf.dat,C2C,R2R_PP",
    "OLS_SM_R2R_whencuFFTwins.dat,R2R_PP,R2R",
    "OLS_cuFFT_callbacks_pp_perf.dat,,C2C_PP",
    "CONV_R2R_kFFT.dat,R2R_PP,R2R_PP",
    "CONV_cuFFT.dat,R2R,R2R",
    "mine_pp.dat,C2C,C2C_PP",
    "r2r_ppc64.txt,,R2R"
  })
  void theVariantComesFromTheNameOrTheOption(String name, @Nullable Variant given, Variant expected)
      throws IOException {
    assertThat(Dataset.read(List.of(file(name, FFT_ROW)), given, null).rows())
        .extracting(row -> row.point().of().variant())
        .containsExactly(VariantName.of(expected));
  }

  @Test
  void timingsMayHaveATitleDecimalCommasAndATornLine() throws IOException {
    String saved = "My card\r\n" + (SHARED_ROW + FFT_ROW).replace(' ', '\t').replace('.', ',');
    Dataset inputs = Runs.read(file("a/C2C.dat", saved + "4096\t65\t2\t0,1"));
    assertThat(inputs.rows()).isEqualTo(Runs.read(file("b/C2C.dat", SHARED_ROW + FFT_ROW)).rows());
    assertThat(inputs.notes()).singleElement().asString().contains("line 4", "cut off");
    assertThatThrownBy(() -> Runs.read(file("C2C.dat", "4096 65 2\n" + FFT_ROW)))
        .hasMessageContaining("line 1: a timing has 9 columns");
  }

  @Test
  void timesOfDifferentDevicesNeverMeet() throws IOException {
    Runs.folder(folder, ok(65, SHARED, 1, 0), ok(65, FFT, 2, 0).on("other"));
    file("C2C.dat", FFT_ROW);
    file("signal.dat", "0.5 0.25\n");
    assertThat(CaseResult.join(Runs.read(folder).rows()))
        .hasSize(3)
        .noneMatch(result -> result.bests().size() > 1);
  }

  @Test
  void foldersOfTheSameProgramAreDifferentDevicesUnlessNamed() throws IOException {
    Path shared = file("titan/SM_C2C.dat", SHARED_ROW);
    Path fft = file("cufft/cuFFT_C2C.dat", FFT_ROW);
    Path other = file("p100/SM_C2C.dat", SHARED_ROW);
    assertThat(CaseResult.join(Runs.read(shared, fft).rows()))
        .extracting(result -> result.speedup().value())
        .containsExactly(3.0);
    assertThat(Runs.read(shared, other).rows())
        .extracting(Measurement::device)
        .containsExactly("original (titan)", "original (p100)");
    assertThat(Dataset.read(List.of(shared, other), null, "V100").rows())
        .extracting(Measurement::device)
        .containsExactly("V100");
  }

  @Test
  void runsMeasuredInDifferentWaysStayApart() throws IOException {
    Path warm = Runs.folder(folder.resolve("warm"), ok(65, SHARED, 1, 0));
    Path more = Runs.folder(folder.resolve("more"), ok(65, FFT, 2, 0));
    Path cold = Runs.folder(folder.resolve("cold"), ok(65, FFT, 1, 0));
    Runs.record("gpu", "warm", "", List.of()).addTo(warm, "");
    Runs.record("gpu", "warm", "", List.of()).addTo(more, "");
    Runs.record("gpu", "cold", "", List.of()).addTo(cold, "");
    assertThat(CaseResult.join(Runs.read(warm, cold, more).rows()))
        .extracting(result -> result.device() + " " + result.speedup().value())
        .containsExactly("gpu 2.0", "gpu (cold) NaN");
  }

  @Test
  void runsThatRepeatPointsOrDifferInAUsersFileStayApart() throws IOException {
    Path first = Runs.folder(folder.resolve("first"), ok(65, SHARED, 2, 0));
    Path again = Runs.folder(folder.resolve("again"), ok(65, SHARED, 1, 0));
    Path edited = Runs.folder(folder.resolve("edited"), ok(97, SHARED, 1, 0));
    for (Path run : List.of(first, again, edited)) {
      Path record = Runs.record("gpu", "", "", List.of()).addTo(run, "");
      Files.writeString(record, "kernel.mine=" + run.equals(edited), StandardOpenOption.APPEND);
    }
    assertThat(Runs.read(first, again, edited).rows())
        .extracting(Measurement::device)
        .containsExactly("gpu", "gpu (again)", "gpu (edited)");
  }

  @ParameterizedTest
  @CsvSource({",gpu", "gpu,gpu", "gpu (original programs),gpu", "gpu 2,gpu 2"})
  void theOriginalsProgramsStandBesideARunOfTheSameDevice(@Nullable String recorded, String device)
      throws IOException {
    Path run = Runs.folder(folder.resolve("run"), ok(65, FFT, 3, 0));
    Path timings = file("original/C2C.dat", SHARED_ROW + FFT_ROW);
    if (recorded != null) {
      file("original/run.properties", "format=1\nkernels=original\ndevice=" + recorded);
    }
    assertThat(Runs.read(timings, run).rows())
        .extracting(row -> row.point().method() + " on " + row.device())
        .containsExactly(
            "fft on gpu", "original-shared on " + device, "original-cufft on " + device);
  }

  private Path file(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static List<String> reversedWithANote(List<String> cells) {
    List<String> changed = new ArrayList<>(cells);
    Collections.reverse(changed);
    changed.add(0, cells.get(0).toUpperCase(Locale.ROOT) + " note");
    return changed;
  }

  private static String rewrite(String text, char separator, UnaryOperator<List<String>> change)
      throws IOException {
    StringBuilder saved = new StringBuilder();
    CSVFormat format = CSVFormat.EXCEL.builder().setDelimiter(separator).get();
    for (CSVRecord record : CSVFormat.RFC4180.parse(new StringReader(text))) {
      format.printRecord(saved, change.apply(record.toList()).toArray());
    }
    return saved.toString();
  }
}
