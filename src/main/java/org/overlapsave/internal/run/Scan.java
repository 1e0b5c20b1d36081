package org.overlapsave.internal.run;

import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Samples;

/**
 * Finds the peak of samples and refuses NaN and infinity, in one pass: without their signs, the bit
 * patterns of numbers are in the order of their sizes, and those two come last.
 */
public final class Scan {
  /** A buffer without an array is read through one of this size, which stays in the first cache. */
  private static final int BLOCK = 1024;

  private Scan() {}

  /**
   * Returns the largest absolute value of a part.
   *
   * @param what the whole that the samples belong to, for the message
   * @param position where they start in it
   */
  public static double peak(Samples samples, String what, long position) {
    double peak =
        samples.buffer() instanceof FloatBuffer floats
            ? Float.intBitsToFloat(peakBits(floats))
            : Double.longBitsToDouble(peakBits((DoubleBuffer) samples.buffer()));
    for (int i = 0; !Double.isFinite(peak) && i < samples.length(); i++) {
      double part = Double.isFinite(samples.re(i)) ? samples.im(i) : samples.re(i);
      if (!Double.isFinite(part)) {
        throw new InputException(
            "sample %d of %s is %s, which an FFT would spread over a whole segment",
            position + i, what, part);
      }
    }
    return peak;
  }

  private static int peakBits(FloatBuffer parts) {
    if (parts.hasArray()) {
      return peakBits(parts.array(), parts.arrayOffset(), parts.limit());
    }
    float[] block = new float[BLOCK];
    int peak = 0;
    while (parts.hasRemaining()) {
      int count = Math.min(BLOCK, parts.remaining());
      parts.get(block, 0, count);
      peak = Math.max(peak, peakBits(block, 0, count));
    }
    return peak;
  }

  private static int peakBits(float[] parts, int from, int count) {
    int peak = 0;
    for (int i = from; i < from + count; i++) {
      int bits = Float.floatToRawIntBits(parts[i]) & Integer.MAX_VALUE;
      if (bits > peak) {
        peak = bits;
      }
    }
    return peak;
  }

  private static long peakBits(DoubleBuffer parts) {
    if (parts.hasArray()) {
      return peakBits(parts.array(), parts.arrayOffset(), parts.limit());
    }
    double[] block = new double[BLOCK];
    long peak = 0;
    while (parts.hasRemaining()) {
      int count = Math.min(BLOCK, parts.remaining());
      parts.get(block, 0, count);
      peak = Math.max(peak, peakBits(block, 0, count));
    }
    return peak;
  }

  private static long peakBits(double[] parts, int from, int count) {
    long peak = 0;
    for (int i = from; i < from + count; i++) {
      long bits = Double.doubleToRawLongBits(parts[i]) & Long.MAX_VALUE;
      if (bits > peak) {
        peak = bits;
      }
    }
    return peak;
  }
}
