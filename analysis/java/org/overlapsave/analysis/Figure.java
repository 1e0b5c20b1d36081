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

  static final String TIME = "time (ms)";
  static final String AT_BEST = "Each method runs at its best convolution length.";

  /**
   * A point with its interval, or a tile of a heat map.
   *
   * @param colour what the colour stands for; in a heat map, the row
   * @param line what the kind of line stands for
   */
  record Mark(String panel, double x, Estimate y, LegendEntry colour, LegendEntry line) {}

  /** A name in a legend, which is sorted by rank. */
  record LegendEntry(double rank, String label) {

    static LegendEntry size(int size) {
      return new LegendEntry(size, Text.size(size));
    }

    static <T> LegendEntry among(List<T> all, T one) {
      return new LegendEntry(all.indexOf(one), String.valueOf(one));
    }
  }

  /** The titles of the plot, its axes and its colours. */
  record Labels(String title, String subtitle, String x, String y, String colour) {}

  /** How the vertical axis is drawn. */
  enum ValueAxis {
    LOGARITHMIC,
    /** With a rule at 1; linear unless the values are far apart. */
    RATIO,
    /** Linear, with a rule at 100. */
    PERCENT,
    /** None: the values are the colours of tiles. */
    HEAT
  }

  Figure {
    marks = marks.stream().filter(mark -> mark.y().known() && mark.y().value() > 0).toList();
  }

  Figure(String name, String caption, List<Mark> marks, Labels labels, ValueAxis scale) {
    this(name, caption, marks, List.of(), labels, scale);
  }

  /** Returns the caption, and what the signs for noise mean if the plot has any. */
  String fullCaption() {
    boolean heat = scale == ValueAxis.HEAT;
    boolean bars = !heat && marks.stream().anyMatch(mark -> mark.y().error() > 0);
    boolean noisy = marks.stream().anyMatch(mark -> mark.y().tooNoisy());
    return caption
        + (bars ? " Bars are 95% intervals, where they are wider than the mark." : "")
        + (noisy
            ? " A " + (heat ? Text.NOISY : "cross") + " marks a value that is too noisy to rely on."
            : "");
  }
}
