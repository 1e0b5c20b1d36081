package org.overlapsave.internal.jvm;

import org.jtransforms.utils.CommonUtils;

/**
 * Unscaled complex transforms of one length, in place. It calls the stages of JTransforms' {@code
 * DoubleFFT_1D} itself, because that class starts threads of its own for long transforms, and only
 * a setting for the whole process would stop it. Segments are already spread over the cores.
 */
final class Fft {
  private final int parts;
  private final int twiddleCount;
  private final int[] reversal;
  private final double[] twiddles;

  Fft(int length) {
    parts = 2 * length;
    twiddleCount = parts / 4;
    reversal = new int[4 + 2 * (int) Math.sqrt(length)];
    twiddles = new double[twiddleCount];
    CommonUtils.makewt(twiddleCount, reversal, twiddles);
  }

  void forward(double[] pairs) {
    CommonUtils.cftb1st(parts, pairs, 0, twiddles, 0);
    laterStages(pairs);
    CommonUtils.bitrv2conj(parts, reversal, pairs, 0);
  }

  void inverse(double[] pairs) {
    CommonUtils.cftf1st(parts, pairs, 0, twiddles, 0);
    laterStages(pairs);
    CommonUtils.bitrv2(parts, reversal, pairs, 0);
  }

  private void laterStages(double[] pairs) {
    if (parts > 512) {
      CommonUtils.cftrec4(parts, pairs, 0, twiddleCount, twiddles);
    } else {
      CommonUtils.cftleaf(parts, 1, pairs, 0, twiddleCount, twiddles);
    }
  }
}
