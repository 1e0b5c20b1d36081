package org.overlapsave.internal.scale;

import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Samples;

/**
 * Measures samples on the host and refuses NaN and infinity, in one pass: without their signs, the
 * bit patterns of numbers are in the order of their sizes, and those two come last.
 */
public final class Scan {
  /** The numbers in a block. A buffer without an array is read through one of this size. */
  private static final int BLOCK = 1024;

  // A new array for each stretch would come from memory that is in no cache.
  private static final ThreadLocal<float[]> FLOATS =
      ThreadLocal.withInitial(() -> new float[BLOCK]);
  private static final ThreadLocal<double[]> DOUBLES =
      ThreadLocal.withInitial(() -> new double[BLOCK]);

  private Scan() {}

  /**
   * Measures a stretch of a signal.
   *
   * @param channel its channel, for the message, or -1 if the signal has only one
   * @param position where it starts in the channel
   */
  public static Loudness loudness(Samples samples, int channel, long position) {
    if (samples.type().integer()) {
      return Loudness.INTEGERS;
    }
    Loudness loudness = measure(samples);
    if (!Double.isFinite(loudness.most())) {
      refuse(samples, channel < 0 ? "the signal" : "channel " + channel, position);
    }
    return loudness;
  }

  /** {@return the binary logarithm of the L2 norm of samples that fill an array} */
  public static double logNorm(Samples samples, String what) {
    int exponent = 0;
    double energy = 0;
    if (samples.buffer().array() instanceof float[] parts) {
      energy = energy(parts);
    } else {
      exponent = Math.max(Math.getExponent(measure(samples).most()), Double.MIN_EXPONENT);
      double scale = Math.scalb(1.0, -exponent);
      for (double part : (double[]) samples.buffer().array()) {
        energy += (part * scale) * (part * scale);
      }
    }
    if (!Double.isFinite(energy)) {
      refuse(samples, what, 0);
    }
    return exponent + Math.log(energy) / Math.log(4);
  }

  /** Two sums, since a single chain of additions would wait for itself. */
  private static double energy(float[] parts) {
    double even = parts.length % 2 == 0 ? 0 : (double) parts[0] * parts[0];
    double odd = 0;
    for (int i = parts.length % 2; i < parts.length; i += 2) {
      even += (double) parts[i] * parts[i];
      odd += (double) parts[i + 1] * parts[i + 1];
    }
    return even + odd;
  }

  private static void refuse(Samples samples, String what, long position) {
    for (int i = 0; i < samples.length(); i++) {
      double part = Double.isFinite(samples.re(i)) ? samples.im(i) : samples.re(i);
      if (!Double.isFinite(part)) {
        throw new InputException(
            "sample %d of %s is %s, which an FFT would spread over a whole segment",
            position + i, what, part);
      }
    }
  }

  private static Loudness measure(Samples samples) {
    Buffer parts = samples.buffer();
    boolean single = parts instanceof FloatBuffer;
    Object array = parts.hasArray() ? parts.array() : single ? FLOATS.get() : DOUBLES.get();
    Loudness loudness = Loudness.SILENCE;
    for (int at = 0; at < parts.limit(); at += BLOCK) {
      int count = Math.min(BLOCK, parts.limit() - at);
      int from = parts.hasArray() ? parts.arrayOffset() + at : 0;
      if (!parts.hasArray() && single) {
        ((FloatBuffer) parts).get(at, (float[]) array, 0, count);
      } else if (!parts.hasArray()) {
        ((DoubleBuffer) parts).get(at, (double[]) array, 0, count);
      }
      double peak =
          single
              ? Float.intBitsToFloat(peakBits((float[]) array, from, count))
              : Double.longBitsToDouble(peakBits((double[]) array, from, count));
      loudness = loudness.and(Loudness.of(peak));
    }
    return loudness;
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
