package org.overlapsave;

import org.overlapsave.model.Named;

/** The part of the convolution that is computed, for L samples and M taps, as in SciPy. */
public enum Mode implements Named {
  /** L samples, one for each of the signal's. */
  SAME,
  /** L + M - 1 samples: all where the signal and the filter overlap. */
  FULL,
  /** |L - M| + 1 samples: those where the shorter of the two lies wholly within the longer. */
  VALID;

  @Override
  public String toString() {
    return label();
  }
}
