package org.overlapsave.internal.scale;

import java.util.BitSet;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;

/**
 * Holds a call's signal and results to the range of its precision. One number that is too large is
 * an error at once. Small ones are rounding beside the larger ones of their row, so only the end of
 * the call tells.
 */
public final class RangeCheck {
  private final Precision precision;
  private final int rowsPerChannel;
  private final IntFunction<String> rowNames;
  private final BitSet ordinaryChannels = new BitSet();
  private final Sizes channels = new Sizes();
  private final Sizes rows = new Sizes();

  /** Which rows or channels have had a number that is too small, and which one that is not. */
  private final class Sizes {
    final BitSet tiny = new BitSet();
    final BitSet normal = new BitSet();

    void note(int index, double size) {
      if (size > 0) {
        (size < smallest(precision) ? tiny : normal).set(index);
      }
    }

    IntStream onlyTiny() {
      return tiny.stream().filter(index -> !normal.get(index));
    }
  }

  /** {@code rowNames} names a row of output for a message. */
  public RangeCheck(Precision precision, int rowsPerChannel, IntFunction<String> rowNames) {
    this.precision = precision;
    this.rowsPerChannel = rowsPerChannel;
    this.rowNames = rowNames;
  }

  /** {@return the smallest normal number} */
  public static double smallest(Precision precision) {
    return precision == Precision.SINGLE ? Float.MIN_NORMAL : Double.MIN_NORMAL;
  }

  private double largest() {
    return precision == Precision.SINGLE ? Float.MAX_VALUE : Double.MAX_VALUE;
  }

  /** Notes the peak of samples that are rounded to this precision. Threads call it at once. */
  public synchronized void narrowed(int channel, double peak) {
    if (peak > largest()) {
      throw misfit("the signal is too large");
    }
    channels.note(channel, peak);
  }

  public void result(int row, double value) {
    if (Math.abs(value) > largest()) {
      throw misfit("a result of " + rowNames.apply(row) + " is too large");
    }
    rows.note(row, Math.abs(value));
  }

  /** Notes channels whose results are known to be in range without a look at them. */
  public void ordinary(int firstChannel, int count) {
    ordinaryChannels.set(firstChannel, firstChannel + count);
  }

  /** Ends the call. */
  public synchronized void check() {
    if (channels.tiny.isEmpty() && rows.tiny.isEmpty()) {
      return;
    }
    OptionalInt channel = channels.onlyTiny().findFirst();
    if (channel.isPresent()) {
      boolean alone = channels.tiny.length() == 1 && channels.normal.isEmpty();
      throw misfit((alone ? "the signal" : "channel " + channel.getAsInt()) + " is too small");
    }
    OptionalInt row =
        rows.onlyTiny().filter(r -> !ordinaryChannels.get(r / rowsPerChannel)).findFirst();
    if (row.isPresent()) {
      throw misfit("the results of " + rowNames.apply(row.getAsInt()) + " are too small");
    }
  }

  private InputException misfit(String what) {
    return new InputException(
        "%s for %s precision, which holds %.1e to %.1e; %s",
        what,
        precision.label(),
        smallest(precision),
        largest(),
        precision == Precision.SINGLE ? "use double precision" : "change the data's units");
  }
}
