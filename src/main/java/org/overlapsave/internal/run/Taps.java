package org.overlapsave.internal.run;

import java.util.List;
import java.util.stream.IntStream;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** A bank's own copy of its filters, checked, as they are convolved. */
public final class Taps {
  /** Half of the longest segment, so that the other half is new samples. */
  private static final int LONGEST = Plan.LONGEST / 2;

  private final SampleType type;
  private final Samples[] filters;
  private final int[] sizes;

  /** To correlate is to convolve with the taps reversed and conjugated. */
  public Taps(List<Samples> given, boolean correlate) {
    checkShape(given);
    boolean wide = given.stream().anyMatch(taps -> taps.type().precision() == Precision.DOUBLE);
    boolean complex = given.stream().anyMatch(taps -> taps.type().complex());
    type = SampleType.of(wide ? Precision.DOUBLE : Precision.SINGLE, complex);
    filters = new Samples[given.size()];
    sizes = new int[given.size()];
    Parallel.forEach(
        filters.length,
        f -> {
          double peak = Scan.peak(given.get(f), "filter " + f, 0);
          filters[f] = copy(given.get(f), correlate);
          sizes[f] = peak == 0 ? 0 : size(filters[f], Range.exponent(peak));
        });
  }

  private static void checkShape(List<Samples> given) {
    if (given.isEmpty()) {
      throw new InputException("a bank needs at least one filter");
    }
    int length = given.get(0).length();
    if (length < 1 || length > LONGEST) {
      throw new InputException("a filter has 1 to %d taps, but filter 0 has %d", LONGEST, length);
    }
    for (int f = 1; f < given.size(); f++) {
      if (given.get(f).length() != length) {
        throw new InputException(
            "filter %d has %d taps and filter 0 has %d; pad them with zeros to one length",
            f, given.get(f).length(), length);
      }
    }
  }

  private Samples copy(Samples taps, boolean correlate) {
    int length = taps.length();
    Samples copy = Samples.allocate(type, length);
    if (correlate) {
      for (int k = 0; k < length; k++) {
        copy.set(length - 1 - k, taps.re(k), -taps.im(k));
      }
    } else {
      taps.copyTo(copy);
    }
    return copy;
  }

  private static int size(Samples taps, int peakExponent) {
    int exponent = Math.max(peakExponent, Double.MIN_EXPONENT);
    double scale = Math.scalb(1.0, -exponent);
    double energy = 0;
    for (int k = 0, length = taps.length(); k < length; k++) {
      double re = taps.re(k) * scale;
      double im = taps.im(k) * scale;
      energy += re * re + im * im;
    }
    return exponent + Range.exponent(Math.sqrt(energy));
  }

  public SampleType type() {
    return type;
  }

  public int count() {
    return filters.length;
  }

  public int length() {
    return filters[0].length();
  }

  /** {@return the binary exponent of a filter's L2 norm, or 0 if the filter is all zeros} */
  int size(int filter) {
    return sizes[filter];
  }

  /** {@return some filters, each divided by 2 to the power of its shift} */
  List<Samples> shifted(int first, int count, int[] shifts) {
    return IntStream.range(first, first + count).mapToObj(f -> shifted(f, shifts[f])).toList();
  }

  private Samples shifted(int filter, int shift) {
    Samples taps = filters[filter];
    if (shift == 0) {
      return taps;
    }
    Samples result = Samples.allocate(type, taps.length());
    for (int k = 0; k < taps.length(); k++) {
      result.set(k, Math.scalb(taps.re(k), -shift), Math.scalb(taps.im(k), -shift));
    }
    return result;
  }
}
