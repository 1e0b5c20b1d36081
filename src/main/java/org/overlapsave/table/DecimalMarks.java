package org.overlapsave.table;

import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;

/**
 * Whether a table's numbers have a point or a comma before their decimals. One such as {@code
 * 1,234} does not show it, since its mark might set off thousands.
 */
final class DecimalMarks {
  private static final String MARKS = ".,";
  private static final int COMMA = 1;

  private final boolean[] shown = new boolean[MARKS.length()];
  private final @Nullable Doubt[] doubts = new Doubt[MARKS.length()];

  private final int expected;

  DecimalMarks(boolean commaIsDecimal) {
    expected = commaIsDecimal ? COMMA : 0;
  }

  /** Takes note of a number, and refuses a doubtful one in a table that uses the other mark. */
  void see(TableRow row, String number) {
    int mark = number.indexOf(',') >= 0 ? COMMA : number.indexOf('.') >= 0 ? 0 : -1;
    if (mark < 0 || shown[mark]) {
      return;
    }
    if (!Numbers.mayBeGrouped(number)) {
      shown[mark] = true;
    } else if (doubts[mark] == null) {
      doubts[mark] = new Doubt(row, number);
    }
    for (int each = 0; each < doubts.length; each++) {
      Doubt doubt = doubts[each];
      if (doubt != null && !shown[each] && shown[1 - each]) {
        throw doubt.error(
            ", since other numbers have '" + MARKS.charAt(1 - each) + "' before their decimals;");
      }
    }
  }

  /** Refuses the unexpected mark, if no number has shown it to be decimal. */
  void requireSettled() {
    Doubt doubt = doubts[1 - expected];
    if (doubt != null && !shown[1 - expected]) {
      throw doubt.error(
          expected == COMMA
              ? ", since commas are decimal;"
              : "; give --comma decimal if it has decimals, or else");
    }
  }

  private record Doubt(TableRow row, String number) {
    InputException error(String reason) {
      return row.error(
          "'%s' may have a thousands separator%s save the file without digit grouping",
          number, reason);
    }
  }
}
