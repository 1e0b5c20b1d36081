package org.overlapsave.internal.check;

import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** The reference: convolution by its definition, in double, with a compensated sum. */
public final class Direct {
  private Direct() {}

  /**
   * Computes samples {@code first} to {@code first + count - 1} of the full convolution, which is
   * zero outside its length, followed by {@code post}. Only the derivative uses {@code step}.
   */
  public static Samples convolve(
      Samples signal, Samples filter, int first, int count, Post post, double step) {
    int reach = post.reach();
    Samples y = convolve(signal, filter, first - reach, count + 2 * reach);
    Samples out = Samples.allocate(SampleType.CF64, count);
    for (int n = 0; n < count; n++) {
      switch (post) {
        case VALUE -> out.set(n, y.re(n), y.im(n));
        case POWER -> out.set(n, y.re(n) * y.re(n) + y.im(n) * y.im(n), 0);
        case MAGNITUDE -> out.set(n, Math.hypot(y.re(n), y.im(n)), 0);
        case DERIVATIVE ->
            out.set(n, (y.re(n + 2) - y.re(n)) / (2 * step), (y.im(n + 2) - y.im(n)) / (2 * step));
      }
    }
    return out;
  }

  private static Samples convolve(Samples signal, Samples filter, int first, int count) {
    int taps = filter.length();
    double[] h = window(filter, 0, taps);
    double[] x = window(signal, first - (taps - 1), count + taps - 1);
    Samples y = Samples.allocate(SampleType.CF64, count);
    for (int n = 0; n < count; n++) {
      double re = 0;
      double im = 0;
      double lostRe = 0;
      double lostIm = 0;
      int end = Math.min(taps, first + n + 1);
      for (int k = Math.max(0, first + n - signal.length() + 1); k < end; k++) {
        int at = 2 * (n + taps - 1 - k);
        double termRe = h[2 * k] * x[at] - h[2 * k + 1] * x[at + 1] - lostRe;
        double termIm = h[2 * k] * x[at + 1] + h[2 * k + 1] * x[at] - lostIm;
        lostRe = ((re + termRe) - re) - termRe;
        lostIm = ((im + termIm) - im) - termIm;
        re += termRe;
        im += termIm;
      }
      y.set(n, re, im);
    }
    return y;
  }

  /** Complex pairs for the samples from {@code from} on, zero where there are none. */
  private static double[] window(Samples samples, int from, int length) {
    double[] pairs = new double[2 * length];
    for (int i = Math.max(0, -from); i < Math.min(length, samples.length() - from); i++) {
      pairs[2 * i] = samples.re(from + i);
      pairs[2 * i + 1] = samples.im(from + i);
    }
    return pairs;
  }
}
