package org.overlapsave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.overlapsave.testing.Needs;
import org.overlapsave.testing.Ols;

/** The commands {@code generate}, {@code r} and {@code f}. */
class OriginalCommandsTest {
  private static final Path ORIGINAL = Path.of("src/test/resources/original");
  private static final int LENGTH = 2500;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "C2C_pp_taps129_past0, c2c-pp, 129, 1024 3 0,   jvm",
    "C2C_taps129_past64,   c2c,    129, 1024 3 64,  jvm",
    "C2C_taps129_past64,   c2c,    129, 1024 3 64,  cpu",
    "C2C_taps129_past64,   c2c,    129, 3,          jvm",
    "C2C_taps64_past32,    c2c,    64,  1024 3 32,  jvm",
    "C2C_taps64_past32,    c2c,    64,  3,          jvm",
    "C2C_taps64_past63,    c2c,    64,  1024 3 63,  jvm",
    "R2R_pp_taps64_past32, r2r-pp, 64,  1024 3 32,  jvm",
    "R2R_taps129_past128,  r2r,    129, 1024 3 128, jvm",
    "R2R_taps64_past0,     r2r,    64,  1024 3 0,   jvm"
  })
  void fReproducesTheOriginal(String name, String variant, int taps, String numbers, String device)
      throws IOException {
    Needs.device(device);
    Path out = folder.resolve("output");
    String options = numbers + " --variant " + variant + " --device " + device;
    Path filters = ORIGINAL.resolve("filters" + taps + ".dat");

    assertThat(run(options, "f", ORIGINAL.resolve("signal.dat"), filters, out).status()).isZero();

    List<double[]> actual = numbers(out);
    List<double[]> expected =
        numbers(ORIGINAL.resolve(name + ".dat")).stream().filter(row -> row[1] < LENGTH).toList();
    assertThat(actual).hasSize(3 * LENGTH);
    assertThat(Files.readString(out).split("\n\n")).hasSize(3);
    double error = 0;
    double size = 0;
    for (int i = 0; i < expected.size(); i++) {
      double[] row = expected.get(i);
      assertThat(actual.get(i)).hasSize(row.length).startsWith(row[0], row[1]);
      // The original's derivative lacks the first sample's left neighbour.
      for (int c = 2; c < row.length && !(variant.endsWith("pp") && row[1] == 0); c++) {
        error += Math.pow(actual.get(i)[c] - row[c], 2);
        size += row[c] * row[c];
      }
    }
    assertThat(Math.sqrt(error / size)).isLessThan(5e-6);
    String ending = numbers.equals("3") ? "\\d+ 3 cuFFT\n" : "1024 3 one\n";
    assertThat(Files.readString(timings()))
        .matches("2500 " + taps + " 3 \\d+\\.\\d{8} 1 0 " + ending);
  }

  @Test
  void rAppendsARowForEachRunEvenAfterATornOne() throws IOException {
    Files.writeString(timings(), "262144 65");
    assertThat(run("5000 65 64 512 4 3 --device jvm --variant r2r-pp", "r").out())
        .contains("r2r-pp, shared at convolution length 512");
    assertThat(run("5000 65 2 7 --device jvm", "r").status()).isZero();
    assertThat(Files.readString(timings()))
        .matches(
            "262144 65\n5000 65 4 \\d+\\.\\d{8} 3 0 512 4 one\n"
                + "5000 65 2 \\d+\\.\\d{8} 7 0 \\d+ 2 cuFFT\n")
        .doesNotContain("0.00000000");
  }

  @ParameterizedTest
  @CsvSource({
    "5000 65 512 4 3, not 5 numbers",
    "5000 65 65 512 4 3, PAST is 0 to 64",
    "5000 65 4 0, RUNS must be at least 1",
    "5000 513 0 512 4 3, fewer than 32 new samples",
    "1000000000 65 100000 1, bytes"
  })
  void rRefusesWhatCannotRun(String numbers, String cause) {
    Ols run = run(numbers + " --device jvm", "r");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(cause);
    assertThat(timings()).doesNotExist();
  }

  @Test
  void fKeepsItsTimingRowOutOfItsOtherFiles() throws IOException {
    Path one = Files.writeString(folder.resolve("one.dat"), "1 0\n");
    assertThat(run("1 --device jvm", "f", one, one, timings()).err()).contains("would replace");
    Ols wide = run("1 --device jvm --precision double", "f", one, one, folder.resolve("out"));
    assertThat(wide.status()).isZero();
    assertThat(wide.err()).contains("no timing row");
    assertThat(timings()).doesNotExist();
  }

  @Test
  void generateWritesBoxesASawtoothAndBoxcars() throws IOException {
    Path signal = folder.resolve("signal.dat");
    Path filters = folder.resolve("filters.dat");
    assertThat(Ols.run("generate", 70_000, 11, 2, signal, filters).status()).isZero();

    List<double[]> samples = numbers(signal);
    assertThat(samples).hasSize(70_000).allMatch(row -> row[1] >= 0 && row[1] <= 1);
    assertThat(IntStream.range(1, 15_000).filter(n -> isBox(samples, n) != isBox(samples, n - 1)))
        .containsExactly(5300, 5492, 8626, 8754, 9626, 9662, 10626, 10709, 11626, 11764);
    assertThat(samples.get(15_000)[0]).isEqualTo(5.424);
    assertThat(samples.get(69_999)[0]).isEqualTo(0.734);
    assertThat(Files.readAllLines(filters)).hasSize(22);
    assertThat(numbers(filters).stream().mapToInt(row -> (int) row[0]))
        .containsExactly(0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0);
  }

  @Test
  void generateWritesBothFilesOrNeither() {
    Path signal = folder.resolve("signal.dat");
    assertThat(Ols.run("generate", 14_999, 9, 2, signal, timings()).err()).contains("15000");
    assertThat(Ols.run("generate", 15_000, 9, 2, signal, signal).err()).contains("would replace");
    assertThat(Ols.run("generate", 15_000, 9, 2, signal, folder.resolve("h.f32")).err())
        .contains("complex");
    assertThat(folder).isEmptyDirectory();
  }

  private static boolean isBox(List<double[]> samples, int n) {
    return samples.get(n)[0] > 1;
  }

  private Path timings() {
    return folder.resolve("timings.dat");
  }

  private Ols run(String rest, Object... start) {
    List<Object> arguments = new ArrayList<>(List.of(start));
    arguments.addAll(List.of(rest.split(" ")));
    arguments.add("--timings=" + timings());
    return Ols.run(arguments.toArray());
  }

  private static List<double[]> numbers(Path file) throws IOException {
    return Files.readAllLines(file).stream()
        .filter(line -> !line.isEmpty())
        .map(line -> Arrays.stream(line.split(" ")).mapToDouble(Double::parseDouble).toArray())
        .toList();
  }
}
