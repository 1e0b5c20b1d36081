package org.overlapsave.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.overlapsave.io.Fixtures.parts;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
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
        "# Q (mV)  I (mV)/-2 1.5/30 0.25",
        "Real part,Imaginary part/V,V/1.5,-2/0.25,30",
        "1.5-2i/0.25+3e+1i",
        "(1.5-2j)/ (0.25+30j)",
        "1.5 - 2i/0.25 + 30i",
        "(1.5,-2)/(0.25,30)",
        "1.5D+00 -2d0/2.5D-1 30",
        "1.5,-2 # say,\"hi/0.25,30",
        "1.5 -2 # a \"quote/0.25 30",
        "\ufeffRun 7 of 2024//Re;Im/1,5;-2/;/0,25;30/",
        "# a short comment/1.5\t-2/# another/0.25\t+3E+01//",
        "\"imag\",\"real\"/\"-2\",\"1.5\",/30,.25,/"
      })
  void readsComplexTextAsPeopleSaveIt(String text) throws IOException {
    Samples signal = Fixtures.signal(file(text), null);
    assertThat(signal.type()).isEqualTo(SampleType.CF32);
    assertThat(parts(signal)).containsExactly(1.5, -2, 0.25, 30);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.5/-2/0.25",
        "1.5 -2 0.25",
        "taps/1.5, -2, 0.25/",
        "1,5;-2;0,25",
        "1.5 # \"a/-2/0.25",
        "\"Volts/(mean)\"/1.5/-2/0.25",
        "strain/1,5/-2/0,25/",
        "Title/x (V)/1.5//-2//0.25/"
      })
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
          1 2 3/4 5 6/           | has 3 columns of numbers; say what they are with --signal-columns
          1.5/oops/2/            | line 2: column 1 has 'oops'
          1.5x/2.5/              | line 1: column 1 has '1.5x'
          1.5/#VALUE!/2.5/       | '#VALUE!' is a spreadsheet's error
          1.5,2/#NUM!,2.5/       | '#NUM!' is a spreadsheet's error
          NA/2.5/                | line 1: column 1 has 'NA'
          ,1.5/2.5,1.5/          | line 1: column 1 has ''
          1.5 2.5/               | one line of two numbers
          1+2i 3/4 5/            | has 2 columns
          v/998/"1,002"/999      | line 3: '1,002' may have a thousands separator; give --comma decimal
          998/1,002/999/         | line 2: '1,002' may have a thousands separator
          v/1/""/3               | line 3: column 1 has ''
          v/""/2/3               | line 2: column 1 has ''
          v/1/#WERT!/3           | line 3: '#WERT!' is a spreadsheet's error
          v/1/"#ЗНАЧ!"/3         | '#ЗНАЧ!' is a spreadsheet's error
          1/2/#¡VALOR!           | '#¡VALOR!' is a spreadsheet's error
          "title/1/2/3           | a quote
          "a/1/2"/3/4            | a quote
          1/"2/3/4               | a quote
          v/about 1.5/2          | line 2: column 1 has 'about
          v/１．５/2              | line 2: column 1 has
          1.5 note/2.5/3.5       | line 1: column 2 has 'note'
          1/2//3/4/              | --channels 2 if each is a channel
          `# name: a/1/2/3///# name: b/4` | 'name: b' starts another variable
          `# type: double_range/1 9 2` | Octave
          `# time volts/0 5/1 6` | named 'time' and 'volts'
          `% t [s]  U [V]/0 5/1 6` | named 't' and 'U'
          low,high/.5,.5/.5,-.5  | named 'low' and 'high'
          time,volts/s,V/0.1,5.5/0.2,6 | named 'time' and 'volts'
          0 5/1 6/2 4/2 5/4 1/5 2/6 1/7 0 | the first rises
          time,volts/0.0,1.5/    | --signal-columns
          ,0/0,1.5/1,2.5/        | named '' and '0'
          1/4e38/                | line 2: the largest number of the signal, 4.0E38 in size, is too large
          1e-50/-3e-50/0/        | line 2: the largest number of the signal, 3.0E-50 in size, is too small
          """)
  void refusesByName(String text, String cause) throws IOException {
    Path file = file(text);
    assertThatThrownBy(() -> Fixtures.signal(file, null))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(file.toString(), cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          time,volts/s,V/0.1,5.5/0.2,6       | skip,re       |   | 5.5 6
          t,v/2027-01-02 10:00,1/today,2     | skip,re       |   | 1 2
          Rate,500/t,v/0,1/1,2               | skip,re       |   | 1 2
          1.5,a/2.5/3.5,c                    | re,skip       |   | 1.5 2.5 3.5
          ; Rate 8/; Channels 2/0 1 2/1 3 4  | skip,re,re    |   | 1 3 / 2 4
          1 2 3 4/5 6 7 8                    | im,re,im,re   |   | 2 1 6 5 / 4 3 8 7
          1,5/2,25                           | re,im         |   | 1 5 2 25
          low,high/1,2/3,4/5,6               | each          |   | 1 3 5 / 2 4 6
          1 2/3 4i                           | each          |   | 1 0 3 0 / 2 0 0 4
          1 2 3/4 5 6                        | rows          |   | 1 2 3 / 4 5 6
          1 2 3//4/5 6                       | rows          |   | 1 2 3 / 4 / 5 6
          1/2//3/4/5/6                       |               | 2 | 1 2 / 3 4 5 6
          `# name: a/1/2///# name: b/3`      |               | 2 | 1 2 / 3
          1 2 3 4                            |               | 2 | 1 2 / 3 4
          1/2//3/4/5                         |               |   | 1 2 3 4 5
          1+2i 3 4                           |               |   | 1 2 3 0 4 0
          1,002/998/0,5                      |               |   | 1.002 998 0.5
          """)
  void optionsSayWhatTheColumnsAndBlocksAre(String text, String columns, Integer count, String rows)
      throws IOException {
    assertThat(Fixtures.text(Fixtures.filters(Fixtures.filterFile(file(text), columns, count))))
        .isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 2 3/4 5 6 | skip,re    |   | 3 columns, but --signal-columns names 2
          1/2/3       | re,im      |   | --signal-columns names more
          1 2/3       | each       |   | line 2: 1 column, but line 1 has 2
          1 2/3       | rows       |   | ragged channels
          1 2/3 4     | each       | 3 | has 2 channels, not 3
          1/2/3/4     |            | 2 | has 1 channel, not 2
          1 2/3 4     | re,re,im   |   | an im for each
          1 2/3 4     | skip,each  |   | each or rows alone
          """)
  void refusesOptionsThatDoNotFit(String text, String columns, Integer count, String cause) {
    assertThatThrownBy(
            () -> Fixtures.channels(Fixtures.signalFile(file(text), columns, count, null), null))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void saysWhatItRead() throws IOException {
    try (JobInputs inputs =
        Fixtures.open(
            Fixtures.signalFile(file("Title/re,im/1,2//3,4/5,6/# end/"), null, null, null), null)) {
      assertThat(inputs.summaries().get(0))
          .endsWith("samples.csv: 3 samples, complex text; 2 blocks joined, 4 lines passed over");
    }
  }

  @Test
  void readsManyTapsOnOneLineBelowATitle() throws IOException {
    assertThat(
            Fixtures.filters(file("my taps/" + "-1.5e-3,".repeat(20_000) + "2"), null)
                .get(0)
                .length())
        .isEqualTo(20_001);
  }

  @Test
  void namesWhatIsNotText() throws IOException {
    Path file = folder.resolve("x.txt");
    try (GZIPOutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write('1');
    }
    assertThatThrownBy(() -> Fixtures.signal(file, null)).hasMessageContaining("gunzip");
    Fixtures.raw(file, List.of(Samples.real(new float[] {1, 2})));
    assertThatThrownBy(() -> Fixtures.signal(file, null)).hasMessageContaining("--signal-format");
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
    try (JobInputs inputs =
        Fixtures.open(
            Fixtures.signalFile(signal, null, null, null),
            Fixtures.filterFile(file("0.1/1e-300/"), null, null),
            null)) {
      assertThat(parts(Fixtures.filters(inputs).get(0))).containsExactly(0.1, 1e-300);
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
    assertThatThrownBy(() -> Fixtures.filters(file("# low/1/2/# high/3/4/5/"), null))
        .hasMessageContaining("2 blocks of 2 to 3 lines");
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
    try (OutputFile out = Fixtures.output(file)) {
      out.fill(
          new OutputShape(type, List.of(3L), length),
          sink ->
              List.of(2, 0, 1).forEach(f -> sink.write(f, 0, samples.slice(f * length, length))));
      out.commit();
    }
    assertThat(folder.toFile().list()).containsExactly("out." + extension);
    List<String> lines = Files.readAllLines(file);
    assertThat(lines.size()).isEqualTo(3 * length + 2);
    assertThat(lines.get(length) + lines.get(2 * length + 1)).isEmpty();
    assertThat(
            parts(
                Fixtures.channels(Fixtures.signalFile(file, null, 1, null), type.precision())
                    .get(0)))
        .isEqualTo(parts(samples));
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("samples.csv"), text.replace('/', '\n'));
  }
}
