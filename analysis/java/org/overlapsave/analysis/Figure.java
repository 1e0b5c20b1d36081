package org.overlapsave.analysis;

import java.util.List;

/**
 * What a plot shows.
 *
 * @param name a name fit for a file
 * @param ringed the marks to draw attention to
 */
record Figure(
    String name,
    String caption,
    List<Mark> marks,
    List<Mark> ringed,
    Labels labels,
    ValueAxis scale) {
  /**
   * A point, or a tile of a heat map.
   *
   * @param series what the colour stands for; in a heat map, the row
   * @param method what the kind of line stands for, or empty
   */
  record Mark(String panel, double x, double y, int series, String method) {}

  /** The titles of the plot, its axes and its colours. */
  record Labels(String title, String subtitle, String x, String y, String series) {}

  /** How the vertical axis is drawn. */
  enum ValueAxis {
    LOGARITHMIC,
    /** Linear, with a rule at 1. */
    RATIO,
    /** Linear, with a rule at 100. */
    PERCENT,
    /** None: the values are the colours of tiles. */
    HEAT
  }

  Figure(String name, String caption, List<Mark> marks, Labels labels, ValueAxis scale) {
    this(name, caption, marks, List.of(), labels, scale);
  }
}
