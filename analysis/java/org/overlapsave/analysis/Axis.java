package org.overlapsave.analysis;

import java.util.Collection;
import java.util.List;
import org.overlapsave.model.Case;

/** The three sizes of a case. */
enum Axis {
  SIGNAL_LENGTH,
  FILTER_LENGTH,
  FILTER_COUNT;

  int of(Case of) {
    return switch (this) {
      case SIGNAL_LENGTH -> of.signalLength();
      case FILTER_LENGTH -> of.filterLength();
      case FILTER_COUNT -> of.filterCount();
    };
  }

  /** Returns the values that occur, ascending. */
  List<Integer> values(Collection<CaseResult> results) {
    return results.stream().map(result -> of(result.of())).distinct().sorted().toList();
  }
}
