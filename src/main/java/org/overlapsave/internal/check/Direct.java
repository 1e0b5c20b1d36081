package org.overlapsave.internal.check;

import org.overlapsave.internal.plan.Frequency;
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
    return post(samples(signal, filter, first - reach, count + 2 * reach, 1), post, step);
  }

  /** {@return {@code count} samples of the full convolution, {@code apart} from each other} */
  public static Samples samples(Samples signal, Samples filter, long first, int count, int apart) {
    int taps = filter.length();
    double[] h = window(filter, 0, taps);
    Samples y = Samples.allocate(SampleType.CF64, count);
    // Samples far apart each get a window of their own, so that memory follows their number.
    int run = apart <= taps ? count : 1;
    for (int done = 0; done < count; done += run) {
      long start = first + (long) done * apart;
      double[] x = window(signal, start - (taps - 1), (run - 1) * apart + taps);
      for (int n = 0; n < run; n++) {
        long at = start + (long) n * apart;
        int from = (int) Math.min(taps, Math.max(0, at - signal.length() + 1));
        sum(
            h,
            from,
            (int) Math.max(0, Math.min(taps, at + 1)),
            x,
            n * apart + taps - 1,
            y,
            done + n);
      }
    }
    return y;
  }

  /** Sets a sample to the sum of h[k] · x[newest - k], for k from {@code from} up to {@code to}. */
  private static void sum(double[] h, int from, int to, double[] x, int newest, Samples y, int n) {
    double re = 0;
    double im = 0;
    double lostRe = 0;
    double lostIm = 0;
    for (int k = from; k < to; k++) {
      int at = 2 * (newest - k);
      double termRe = h[2 * k] * x[at] - h[2 * k + 1] * x[at + 1] - lostRe;
      double termIm = h[2 * k] * x[at + 1] + h[2 * k + 1] * x[at] - lostIm;
      lostRe = ((re + termRe) - re) - termRe;
      lostIm = ((im + termIm) - im) - termIm;
      re += termRe;
      im += termIm;
    }
    y.set(n, re, im);
  }

  /** Undoes a shift in what {@link #samples} gave for the same {@code first} and {@code apart}. */
  public static void turnBack(Samples y, Frequency shift, long first, int apart) {
    for (int n = 0; n < y.length() && !shift.equals(Frequency.ZERO); n++) {
      shift.turnBack((double[]) y.buffer().array(), 2 * n, first + (long) n * apart);
    }
  }

  /** {@return the results for samples that include the step's neighbours at both ends} */
  public static Samples post(Samples y, Post post, double step) {
    int count = y.length() - 2 * post.reach();
    double[] pairs = window(y, 0, y.length());
    post.apply(pairs, 0, count, 2);
    Samples results = Samples.allocate(post.resultOf(SampleType.CF64), count);
    for (int n = 0; n < count; n++) {
      results.set(n, pairs[2 * n] / post.divisor(step), pairs[2 * n + 1] / post.divisor(step));
    }
    return results;
  }

  /** Complex pairs for the samples from {@code from} on, zero where there are none. */
  private static double[] window(Samples samples, long from, int length) {
    double[] pairs = new double[2 * length];
    for (long i = Math.max(0, -from); i < Math.min(length, samples.length() - from); i++) {
      pairs[2 * (int) i] = samples.re((int) (from + i));
      pairs[2 * (int) i + 1] = samples.im((int) (from + i));
    }
    return pairs;
  }
}
