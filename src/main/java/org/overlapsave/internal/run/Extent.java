package org.overlapsave.internal.run;

import java.util.Arrays;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;

/**
 * The sizes that a job's signal and results have reached. One result that is too large is an error
 * at once. Small ones are rounding beside a filter's larger ones, so only the end of the job tells.
 */
public final class Extent {
  private final Precision precision;
  private final double smallest;
  private final double largest;
  private final double[] resultPeaks;
  private double signalPeak;

  Extent(Precision precision, int filterCount) {
    this.precision = precision;
    this.smallest = smallest(precision);
    this.largest = precision == Precision.SINGLE ? Float.MAX_VALUE : Double.MAX_VALUE;
    this.resultPeaks = new double[filterCount];
  }

  static double smallest(Precision precision) {
    return precision == Precision.SINGLE ? Float.MIN_NORMAL : Double.MIN_NORMAL;
  }

  /** Notes the peak of a signal that was rounded to this precision from a higher one. */
  void narrowed(double peak) {
    if (peak > largest) {
      throw misfit("the signal is too large");
    }
    signalPeak = Math.max(signalPeak, peak);
  }

  void result(int filter, double value) {
    if (Math.abs(value) > largest) {
      throw misfit("a result of filter " + filter + " is too large");
    }
    resultPeaks[filter] = Math.max(resultPeaks[filter], Math.abs(value));
  }

  /** Notes results that are known to be in range without a look at them. */
  void ordinary(int firstFilter, int filterCount) {
    Arrays.fill(resultPeaks, firstFilter, firstFilter + filterCount, 1);
  }

  /** Ends the job. */
  public void check() {
    if (signalPeak > 0 && signalPeak < smallest) {
      throw misfit("the signal is too small");
    }
    for (int f = 0; f < resultPeaks.length; f++) {
      if (resultPeaks[f] > 0 && resultPeaks[f] < smallest) {
        throw misfit("the results of filter " + f + " are too small");
      }
    }
  }

  private InputException misfit(String what) {
    return new InputException(
        "%s for %s precision, which holds %.1e to %.1e; %s",
        what,
        precision.label(),
        smallest,
        largest,
        precision == Precision.SINGLE ? "use double precision" : "change the data's units");
  }
}
