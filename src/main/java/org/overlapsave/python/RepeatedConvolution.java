package org.overlapsave.python;

import org.overlapsave.FilterBank;

/** Convolves arrays that are like two earlier ones but for their addresses. */
public final class RepeatedConvolution {
  private final FilterBank bank;
  private final ArrayRows signal;
  private final ArrayRows output;

  /** Only the layouts of the two arrays are used, so their memory may go. */
  public RepeatedConvolution(FilterBank bank, ArrayRows signal, ArrayRows output) {
    this.bank = bank;
    this.signal = signal;
    this.output = output;
  }

  /** {@return false, with nothing done, if the arrays cannot be used at these addresses} */
  public boolean run(long signalAddress, long outputAddress) {
    ArrayRows from = signal.movedTo(signalAddress);
    ArrayRows to = output.movedTo(outputAddress);
    if (from == null || to == null || from.overlaps(to)) {
      return false;
    }
    bank.convolve(from, to);
    return true;
  }
}
