package org.overlapsave.model;

/** What becomes of a convolved sample y[n] before it is stored or compared with a threshold. */
public enum Post implements Named {
  /** y[n] as it is. */
  VALUE,
  /** (y[n + 1] - y[n - 1]) / (2 · step), with the true neighbours at both ends. */
  DERIVATIVE,
  /** |y[n]|². */
  POWER,
  /** |y[n]|. */
  MAGNITUDE;

  /** {@return the type of the result, for convolved samples of the given type} */
  public SampleType resultOf(SampleType convolved) {
    boolean real = this == POWER || this == MAGNITUDE;
    return real ? SampleType.of(convolved.precision(), false) : convolved;
  }

  /** {@return the neighbours that the step needs on each side of a sample} */
  public int reach() {
    return this == DERIVATIVE ? 1 : 0;
  }

  /** {@return d, where scaling y by a positive c scales the result by c to the power d} */
  public int degree() {
    return this == POWER ? 2 : 1;
  }

  @Override
  public String toString() {
    return label();
  }
}
