package org.overlapsave.model;

/** What one sample is. A complex sample is its real part followed by its imaginary part. */
public enum SampleType implements Named {
  /** Real, single precision. */
  F32,
  /** Real, double precision. */
  F64,
  /** Complex, single precision. */
  CF32,
  /** Complex, double precision. */
  CF64;

  /** {@return the type with these properties} */
  public static SampleType of(Precision precision, boolean complex) {
    if (precision == Precision.SINGLE) {
      return complex ? CF32 : F32;
    }
    return complex ? CF64 : F64;
  }

  /** {@return the precision of each part} */
  public Precision precision() {
    return this == F32 || this == CF32 ? Precision.SINGLE : Precision.DOUBLE;
  }

  /** {@return whether a sample has an imaginary part} */
  public boolean complex() {
    return this == CF32 || this == CF64;
  }

  /** {@return the real numbers in a sample: 1 or 2} */
  public int parts() {
    return complex() ? 2 : 1;
  }

  /** {@return the size of a sample} */
  public int bytes() {
    return parts() * precision().bytes();
  }
}
