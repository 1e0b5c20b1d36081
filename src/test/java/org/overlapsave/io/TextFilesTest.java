package org.overlapsave.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.overlapsave.io.Fixtures.parts;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.io.OutputFile.Lines;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** In these texts a slash stands for a line break. */
class TextFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.5 -2/0.25 3e1/",
        "  1.5 \t -2\r/0.25   30",
        "re,im/1.5,-2/0.25,30/",
        "\ufeffRun 7 of 2024//Re;Im/1,5;-2/;/0,25;30/",
        "# a comment/1.5\t-2/# another/0.25\t+3E+01//",
        "\"imag\",\"real\"/\"-2\",\"1.5\",/30,.25,/"
      })
  void readsComplexTextAsPeopleSaveIt(String text) throws IOException {
    Samples signal = Fixtures.signal(file(text), null);
    assertThat(signal.type()).isEqualTo(SampleType.CF32);
    assertThat(parts(signal)).containsExactly(1.5, -2, 0.25, 30);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.5/-2/0.25", "strain/1,5/-2/0,25/", "Title/x (V)/1.5//-2//0.25/"})
  void readsRealTextAsPeopleSaveIt(String text) throws IOException {
    Samples signal = Fixtures.signal(file(text), null);
    assertThat(signal.type()).isEqualTo(SampleType.F32);
    assertThat(parts(signal)).containsExactly(1.5, -2, 0.25);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1,5/2,25/              | --comma decimal or --comma separator
          re im/# nothing/       | has no samples
          a,b,c/1.5,2.5,note/    | line 2: column 3 has 'note'
          1/2/nan/               | line 3: NaN in column 1
          -inf 1/2 3/            | line 1: -Infinity in column 1
          1/1e999/               | line 2: Infinity
          1.5 2/3.5 4/5.5        | line 3: 1 column, but line 1 has 2
          1.5/2.5 3/             | line 2: 2 columns
          1 2 3/4 5 6/           | line 1: 3 columns
          1.5/oops/2/            | line 2: column 1 has 'oops'
          1.5x/2.5/              | line 1: column 1 has '1.5x'
          1.5/#VALUE!/2.5/       | '#VALUE!' is a spreadsheet's error
          1.5,2/#NUM!,2.5/       | '#NUM!' is a spreadsheet's error
          NA/2.5/                | line 1: column 1 has 'NA'
          ,1.5/2.5,1.5/          | line 1: column 1 has ''
          (1.5+2j)/(2.5+0j)/     | line 1: column 1 has '(1.5+2j)'
          time,volts/0.0,1.5/    | looks like a time or an index
          ,0/0,1.5/1,2.5/        | looks like a time or an index
          1/4e38/                | line 2: the largest number of the signal, 4.0E38 in size, is too large
          1e-50/-3e-50/0/        | line 2: the largest number of the signal, 3.0E-50 in size, is too small
          """)
  void refusesByName(String text, String cause) throws IOException {
    Path file = file(text);
    assertThatThrownBy(() -> Fixtures.signal(file, null))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(file.toString(), cause);
  }

  @Test
  void refusesAnEndlessLine() {
    assertThatThrownBy(() -> Fixtures.signal(file("1.5 ".repeat(1 << 19)), null))
        .hasMessageContaining("a line of more than");
  }

  @Test
  void aNegligibleTailMayRoundToZeroButAWholeFilterMayNot() throws IOException {
    Path file = file("1/1e-60/1e-60/1e-70/");
    assertThat(parts(Fixtures.filters(file, 1).get(0))).containsExactly(1, 0, 0, 0);
    assertThatThrownBy(() -> Fixtures.filters(file, 2))
        .hasMessageContainingAll("filter 1", "too small", "--precision double");
  }

  @Test
  void textKeepsItsDigitsBesideADoubleFile() throws IOException {
    Path signal = Fixtures.raw(folder.resolve("x.f64"), List.of(Samples.real(new double[] {1})));
    try (Inputs inputs =
        Inputs.open(signal, file("0.1/1e-300/"), null, Fixtures.reading(signal, null))) {
      assertThat(parts(inputs.filters().get(0))).containsExactly(0.1, 1e-300);
    }
  }

  @Test
  void splitsStackedFiltersUnlessTheirBlocksDisagree() throws IOException {
    assertThat(Fixtures.filters(file("1/2/3//4/5/6/"), 2))
        .map(Fixtures::parts)
        .containsExactly(new double[] {1, 2, 3}, new double[] {4, 5, 6});
    assertThat(Fixtures.filters(file("1//2//3//"), null)).hasSize(1);
    assertThatThrownBy(() -> Fixtures.filters(file("1/2/3//4/5/6/"), null))
        .hasMessageContaining("--filter-count 2");
    assertThatThrownBy(() -> Fixtures.filters(file("1/2//3/4/5/6/"), 2))
        .hasMessageContaining("ragged bank");
    assertThatThrownBy(() -> Fixtures.filters(file("1/2/3/4/5/"), 2))
        .hasMessageContaining("5 samples, which 2 filters do not divide");
  }

  @ParameterizedTest
  @CsvSource({"F32, csv", "F64, txt", "CF32, csv", "CF64, tsv"})
  void outputReadsBackExactly(SampleType type, String extension) throws IOException {
    int length = 20_001;
    int range = type.precision() == Precision.SINGLE ? 126 : 1022;
    SplittableRandom random = new SplittableRandom(1);
    Samples samples = Samples.allocate(type, 3 * length);
    for (int i = 0; i < samples.length(); i++) {
      double re = Math.scalb(random.nextDouble(-1, 1), random.nextInt(-range, range));
      samples.set(i, re, -re / 3);
    }
    Path file = folder.resolve("out." + extension);
    try (OutputFile out = new OutputFile(file, Format.of(file), Lines.SPACED, Meter.NONE)) {
      out.fill(
          type,
          List.of(3L, (long) length),
          sink ->
              List.of(2, 0, 1).forEach(f -> sink.write(f, 0, samples.slice(f * length, length))));
      out.commit();
    }
    assertThat(folder.toFile().list()).containsExactly("out." + extension);
    List<String> lines = Files.readAllLines(file);
    assertThat(lines.size()).isEqualTo(3 * length + 2);
    assertThat(lines.get(length) + lines.get(2 * length + 1)).isEmpty();
    assertThat(parts(Fixtures.signal(file, type.precision()))).isEqualTo(parts(samples));
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("samples.csv"), text.replace('/', '\n'));
  }
}
