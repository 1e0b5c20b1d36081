package org.overlapsave.analysis;

import org.jspecify.annotations.Nullable;
import org.overlapsave.model.Method;
import org.overlapsave.model.Named;
import org.overlapsave.sweep.Case;

/** The best rows of one case and method in two runs, at least one of which has a time. */
record Change(Case of, Method method, @Nullable Measurement before, @Nullable Measurement after) {
  /** The relative error of a row that states none. */
  private static final double ASSUMED_ERROR = 0.03;

  /** A smaller change is none, however exact the times. */
  private static final double LEAST_CHANGE = 0.01;

  /** With more noise than this, finding no change says little. */
  private static final double MOST_NOISE = 0.05;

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
    return before == null ? Double.NaN : before.deviceMs();
  }

  double afterMs() {
    return after == null ? Double.NaN : after.deviceMs();
  }

  /** Returns how many times faster the later run is, or NaN. */
  double ratio() {
    return beforeMs() / afterMs();
  }

  /** Returns the relative error of the ratio. */
  double noise() {
    return Math.hypot(relativeError(before), relativeError(after));
  }

  boolean exceedsNoise() {
    return size() > noise();
  }

  Verdict verdict() {
    if (before == null || after == null) {
      return before == null ? Verdict.ONLY_AFTER : Verdict.ONLY_BEFORE;
    }
    if (exceedsNoise() && size() > LEAST_CHANGE) {
      return ratio() > 1 ? Verdict.FASTER : Verdict.SLOWER;
    }
    return noise() > MOST_NOISE ? Verdict.TOO_NOISY : Verdict.SAME;
  }

  /** The same whichever run comes first. */
  private double size() {
    return Math.max(ratio(), 1 / ratio()) - 1;
  }

  private static double relativeError(@Nullable Measurement row) {
    return row == null || Double.isNaN(row.deviceMsError())
        ? ASSUMED_ERROR
        : row.deviceMsError() / row.deviceMs();
  }
}
