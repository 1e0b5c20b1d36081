package org.overlapsave.model;

import java.util.List;

/**
 * What one sample is. A complex sample is its real part followed by its imaginary part.
 *
 * <p>Integers are for signals. One of b bits stands for its value divided by 2^(b - 1), and an
 * unsigned one loses 2^(b - 1) first, so all lie in [-1, 1). They reach the device as they are, and
 * count as single precision.
 */
public enum SampleType implements Named {
  /** Real, single precision. */
  F32(1, Float.BYTES),
  /** Real, double precision. */
  F64(1, Double.BYTES),
  /** Complex, single precision. */
  CF32(2, Float.BYTES),
  /** Complex, double precision. */
  CF64(2, Double.BYTES),
  /** Real, signed 16-bit integers. */
  S16(1, Short.BYTES),
  /** Complex, signed 16-bit integers. */
  CS16(2, Short.BYTES),
  /** Complex, signed 8-bit integers. */
  CS8(2, Byte.BYTES),
  /** Complex, unsigned 8-bit integers. */
  CU8(2, Byte.BYTES);

  /** The types of filters and of output. */
  public static final List<SampleType> FLOATING = List.of(F32, F64, CF32, CF64);

  private final int parts;
  private final int partBytes;

  SampleType(int parts, int partBytes) {
    this.parts = parts;
    this.partBytes = partBytes;
  }

  /** {@return the floating-point type with these properties} */
  public static SampleType of(Precision precision, boolean complex) {
    if (precision == Precision.SINGLE) {
      return complex ? CF32 : F32;
    }
    return complex ? CF64 : F64;
  }

  /** {@return the precision that holds each part exactly} */
  public Precision precision() {
    return partBytes == Double.BYTES ? Precision.DOUBLE : Precision.SINGLE;
  }

  /** {@return whether a sample has an imaginary part} */
  public boolean complex() {
    return parts == 2;
  }

  /** {@return whether the parts are integers} */
  public boolean integer() {
    return partBytes < Float.BYTES;
  }

  /** {@return the real numbers in a sample: 1 or 2} */
  public int parts() {
    return parts;
  }

  /** {@return the size of a sample} */
  public int bytes() {
    return parts * partBytes;
  }
}
