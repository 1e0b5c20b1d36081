package org.overlapsave.internal.search;

/**
 * What a peak must be the best hit of: {@code width} samples and {@code across} rows on either
 * side, within its channel of {@code rows} rows.
 */
public record Neighbourhood(int width, int across, int rows) {
  public Neighbourhood {
    across = Math.min(across, rows - 1);
  }

  boolean isEmpty() {
    return width == 0 && across == 0;
  }

  /** {@return whether all the rows of a channel are neighbours} */
  boolean wholeChannel() {
    return across == rows - 1;
  }

  /**
   * {@return the number of a row's track: a run of rows that are all neighbours} A row's other
   * neighbours are in the tracks next to its own.
   */
  int track(int row) {
    if (across == 0) {
      return row;
    }
    if (wholeChannel()) {
      return row / rows;
    }
    return row / rows * ((rows + across) / (across + 1)) + row % rows / (across + 1);
  }

  boolean near(int row, int other) {
    return Math.abs(row - other) <= across && row / rows == other / rows;
  }
}
