package org.overlapsave.table;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.csv.CSVParser;

/**
 * How a table is written, as far as its first lines show.
 *
 * @param decimalMark a point or a comma, or 0 if no number shows which
 */
record Dialect(Separator separator, char decimalMark) {

  /** Tries each separator on the text, and takes the one that finds the most numbers. */
  static Dialect of(String text, List<Separator> candidates) throws IOException {
    List<Trial> trials = new ArrayList<>();
    for (Separator separator : candidates) {
      try (CSVParser parser = separator.parse(new StringReader(text))) {
        trials.add(Trial.of(separator, parser.stream().map(separator::cells).toList()));
      }
    }
    Trial best =
        trials.stream()
            .max(
                Comparator.comparingLong(Trial::numericRows)
                    .thenComparingInt(trial -> trial.numbers().size())
                    .thenComparingInt(Trial::headerWidth)
                    .thenComparing(Trial::separator, Comparator.reverseOrder()))
            .orElseThrow();
    return new Dialect(best.separator(), decimalMark(best.numbers()));
  }

  /** Whether a number has the other mark than its file uses, where thousands would put it. */
  boolean doubts(String number) {
    return decimalMark != 0
        && number.indexOf(decimalMark == '.' ? ',' : '.') >= 0
        && Numbers.mayBeGrouped(number);
  }

  private static char decimalMark(List<String> numbers) {
    return numbers.stream()
        .filter(number -> number.contains(",") || number.contains("."))
        .filter(number -> !Numbers.mayBeGrouped(number))
        .map(number -> number.contains(",") ? ',' : '.')
        .findFirst()
        .orElse('\0');
  }

  /** The width of the widest row counts only in a table that has no numbers yet. */
  private record Trial(
      Separator separator, long numericRows, List<String> numbers, int headerWidth) {

    static Trial of(Separator separator, List<List<String>> rows) {
      long numericRows = 0;
      int width = 0;
      List<String> numbers = new ArrayList<>();
      for (List<String> row : rows) {
        List<String> found = row.stream().filter(cell -> Numbers.parse(cell) != null).toList();
        long filled = row.stream().filter(cell -> !cell.isEmpty()).count();
        numericRows += filled > 0 && found.size() == filled ? 1 : 0;
        numbers.addAll(found);
        width = Math.max(width, row.size());
      }
      return new Trial(separator, numericRows, numbers, numbers.isEmpty() ? width : 0);
    }
  }
}
