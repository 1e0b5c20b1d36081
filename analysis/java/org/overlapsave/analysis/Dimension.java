package org.overlapsave.analysis;

import java.util.Collection;
import java.util.List;
import org.overlapsave.model.Named;
import org.overlapsave.sweep.Case;

/** The sizes of a case. */
enum Dimension implements Named {
  SIGNAL_LENGTH("samples", 1 << 21),
  FILTER_LENGTH("taps", 257),
  FILTER_COUNT("filters", 32),
  CHANNEL_COUNT("channels", 1);

  private final String unit;
  private final int inPaper;

  Dimension(String unit, int inPaper) {
    this.unit = unit;
    this.inPaper = inPaper;
  }

  String unit() {
    return unit;
  }

  /** Returns the value at which the paper's plots hold this size. */
  double inPaper() {
    return inPaper;
  }

  String amount(int value) {
    return Text.size(value) + " " + (value == 1 ? unit.substring(0, unit.length() - 1) : unit);
  }

  String words() {
    return label().replace('-', ' ');
  }

  String title() {
    return words() + " (" + unit + ")";
  }

  int of(Case of) {
    return switch (this) {
      case SIGNAL_LENGTH -> of.signalLength();
      case FILTER_LENGTH -> of.filterLength();
      case FILTER_COUNT -> of.filterCount();
      case CHANNEL_COUNT -> of.channelCount();
    };
  }

  /** Returns the values that occur, ascending. */
  List<Integer> values(Collection<CaseResult> results) {
    return results.stream().map(result -> of(result.of())).distinct().sorted().toList();
  }
}
