package org.overlapsave.internal.check;

import org.overlapsave.model.Samples;

/** Squared L2 norms. */
public final class Norms {
  private Norms() {}

  public static double squared(Samples samples) {
    double sum = 0;
    for (int i = 0; i < samples.length(); i++) {
      sum += samples.re(i) * samples.re(i) + samples.im(i) * samples.im(i);
    }
    return sum;
  }

  public static double squaredDistance(Samples actual, Samples expected) {
    double sum = 0;
    for (int i = 0; i < expected.length(); i++) {
      double re = actual.re(i) - expected.re(i);
      double im = actual.im(i) - expected.im(i);
      sum += re * re + im * im;
    }
    return sum;
  }
}
