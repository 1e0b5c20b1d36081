package org.overlapsave.model;

/** The width of the arithmetic. */
public enum Precision implements Named {
  /** IEEE 754 binary32. */
  SINGLE(Float.BYTES, 1e-6),
  /** IEEE 754 binary64. */
  DOUBLE(Double.BYTES, 1e-14);

  private final int bytes;
  private final double epsilon;

  Precision(int bytes, double epsilon) {
    this.bytes = bytes;
    this.epsilon = epsilon;
  }

  /** {@return the size of one real number} */
  public int bytes() {
    return bytes;
  }

  /** {@return ε in the bound on the error's L2 norm, ε · ‖x‖ · max|H|} */
  public double epsilon() {
    return epsilon;
  }

  @Override
  public String toString() {
    return label();
  }
}
