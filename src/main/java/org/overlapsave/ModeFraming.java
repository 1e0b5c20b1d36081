package org.overlapsave;

import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.plan.Framing;
import org.overlapsave.model.InputException;

/** Every mode is a window on the full convolution. A {@code past} of null is half the taps. */
record ModeFraming(Mode mode, @Nullable Integer past) implements Framing {
  @Override
  public long first(int taps, long signalLength) {
    int behind = past == null ? taps / 2 : past;
    if (behind < 0 || behind >= taps) {
      throw new InputException("past is 0 to %d for %d taps, not %d", taps - 1, taps, behind);
    }
    return switch (mode) {
      case SAME -> taps - 1 - behind;
      case FULL -> 0;
      case VALID -> Math.min(signalLength, taps) - 1;
    };
  }

  @Override
  public long count(int taps, long signalLength) {
    return switch (mode) {
      case SAME -> signalLength;
      case FULL -> signalLength + taps - 1;
      case VALID -> Math.abs(signalLength - taps) + 1;
    };
  }
}
