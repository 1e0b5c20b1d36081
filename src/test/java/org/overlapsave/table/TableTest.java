package org.overlapsave.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.overlapsave.model.InputException;
import org.overlapsave.table.Table.Comma;

class TableTest {
  private static final List<List<Double>> PAIRS = List.of(List.of(1.5, -2.0), List.of(0.03, 4.25));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.5,-2\n3e-2,4.25\n",
        "1.5, -2\r\n.03, +4.25",
        "1.5,-2\r0.03,4.25\r",
        "1,5;-2\n0,03;4,25\n",
        "1,5;-2;\n;;\n0,03;4,25;\n",
        "1,5\t-2\n0,03\t4,25\n",
        "  1.5   -2 \n\n 0.03 \t 4.25\n",
        "1,5 −2\n3,0E-02 4,25\n",
        "\"1,5\",\"-2\"\n\"0,03\",\"4,25\"\n",
        "\uFEFF1.5,-2\n0.03,4.25\n",
        "# a; \"b\n1.5 -2 # c\n  # d\n0.03 4.25\n",
        "Run 3; the second, longer try\n\nre,im\n1.5,-2\n0.03,4.25\n",
        "sep=;\nre;im\n1,5;-2\n0,03;4,25\n"
      })
  void readsTheSameNumbersHoweverTheyAreSaved(String text) throws IOException {
    assertThat(numbers(Table.open(file(text)))).isEqualTo(PAIRS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
  void followsAByteOrderMark(String charset) throws IOException {
    Path file = folder.resolve("wide.txt");
    Files.writeString(file, "\uFEFF1.5\t-2\r\n0.03\t4.25\r\n", Charset.forName(charset));
    assertThat(numbers(Table.open(file))).isEqualTo(PAIRS);
    assertThat(Table.endsInMidLine(file)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,5\n2,25\n", "value\n1,5\n-2,5e3", "Run 1, left\n1,5\n", "1,5\n2"})
  void seesWhenACommaCouldMeanEither(String text) throws IOException {
    try (Table table = Table.open(file(text))) {
      assertThat(table.ambiguous()).isTrue();
    }
  }

  @Test
  void anOptionForcesEitherReading() throws IOException {
    Path file = file("1,5\n2,25\n");
    assertThat(numbers(Table.open(file, Comma.DECIMAL)))
        .containsExactly(List.of(1.5), List.of(2.25));
    assertThat(numbers(Table.open(file, Comma.SEPARATOR)))
        .containsExactly(List.of(1.0, 5.0), List.of(2.0, 25.0));
  }

  @Test
  void oneLineAnywhereSettlesTheComma() throws IOException {
    String many = "1,5\n".repeat(10_000);
    assertThat(numbers(Table.open(file(many + "1,-5\n")))).startsWith(List.of(1.0, 5.0));
    assertThat(numbers(Table.open(file(many + "2\n")))).startsWith(List.of(1.5));
    assertThat(numbers(Table.open(file("re,im\n" + many)))).startsWith(List.of(1.0, 5.0));
    assertThat(numbers(Table.open(file("0\n".repeat(10_000) + "1,5\n")))).endsWith(List.of(1.5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1f", "0x1p3", "1e", "1.2.3", "1.234,5", "-"})
  void namesTheLineOfWhatIsNoNumber(String cell) throws IOException {
    Path file = file("# c\r\n1;2\r\n\r\n3;" + cell);
    assertThatThrownBy(() -> numbers(Table.open(file)))
        .isInstanceOf(InputException.class)
        .hasMessage(file + ", line 4: column 2 has '" + cell + "' where a number should be");
  }

  @Test
  void doesNotTakeThousandsForDecimals() throws IOException {
    assertThatThrownBy(() -> numbers(Table.open(file("0.5\t1\n1,234\t2\n"))))
        .hasMessageContaining("line 2: '1,234' may have a thousands separator");
  }

  @Test
  void readsWhatIsNotFinite() throws IOException {
    assertThat(numbers(Table.open(file("-nan inf -Infinity\n"))))
        .containsExactly(List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY));
  }

  @Test
  void anEmptyFileHasNoRowsAndAMissingOneIsNamed() throws IOException {
    assertThat(numbers(Table.open(file("")))).isEmpty();
    assertThatThrownBy(() -> Table.open(folder.resolve("gone.csv")))
        .isInstanceOf(InputException.class)
        .hasMessageEndingWith("gone.csv does not exist");
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("table.txt"), text);
  }

  private static List<List<Double>> numbers(Table opened) throws IOException {
    try (Table table = opened) {
      assertThat(table.ambiguous()).isFalse();
      table.skipUntil(row -> row.isNumber(0));
      List<List<Double>> rows = new ArrayList<>();
      for (TableRow row = table.next(); row != null; row = table.next()) {
        List<Double> numbers = new ArrayList<>();
        for (int column = 0; column < row.width(); column++) {
          numbers.add(row.number(column));
        }
        rows.add(numbers);
      }
      return rows;
    }
  }
}
