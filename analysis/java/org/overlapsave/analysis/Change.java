package org.overlapsave.analysis;

import org.jspecify.annotations.Nullable;
import org.overlapsave.model.Named;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;

/** The best rows of one case and method in two runs, at least one of which has a time. */
record Change(
    Case of, MethodName method, @Nullable Measurement before, @Nullable Measurement after) {
  /** The relative error of a row that states none. */
  private static final double ASSUMED_ERROR = 0.03;

  /** A smaller change is none, however exact the times. */
  private static final double LEAST_CHANGE = 0.01;

  enum Verdict implements Named {
    FASTER,
    SLOWER,
    SAME,
    TOO_NOISY,
    ONLY_BEFORE,
    ONLY_AFTER;

    String words() {
      return label().replace('-', ' ');
    }
  }

  double beforeMs() {
    return time(before).value();
  }

  double afterMs() {
    return time(after).value();
  }

  /** Returns how many times faster the later run is. */
  Estimate ratio() {
    return time(before).over(time(after));
  }

  /** Returns by what share the longer time exceeds the shorter, whichever run comes first. */
  double size() {
    return Math.max(ratio().value(), 1 / ratio().value()) - 1;
  }

  boolean exceedsNoise() {
    return size() > ratio().noise();
  }

  Verdict verdict() {
    if (before == null || after == null) {
      return before == null ? Verdict.ONLY_AFTER : Verdict.ONLY_BEFORE;
    }
    if (size() > Estimate.SURE * ratio().noise() && size() > LEAST_CHANGE) {
      return ratio().value() > 1 ? Verdict.FASTER : Verdict.SLOWER;
    }
    return ratio().tooNoisy() || size() > Estimate.MOST_NOISE ? Verdict.TOO_NOISY : Verdict.SAME;
  }

  private static Estimate time(@Nullable Measurement row) {
    if (row == null) {
      return Estimate.NONE;
    }
    return Double.isNaN(row.deviceMsError())
        ? new Estimate(1, ASSUMED_ERROR).times(row.deviceMs())
        : row.time();
  }
}
