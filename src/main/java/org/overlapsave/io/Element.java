package org.overlapsave.io;

import java.nio.ByteBuffer;
import org.overlapsave.model.Named;
import org.overlapsave.model.SampleType;

/** How a file stores one sample, named as in NumPy: the kind, then the size in bytes. */
enum Element implements Named {
  B1(SampleType.F32),
  I1(SampleType.F32),
  U1(SampleType.F32),
  I2(SampleType.F32),
  U2(SampleType.F32),
  I4(SampleType.F64),
  U4(SampleType.F64),
  I8(SampleType.F64),
  U8(SampleType.F64),
  F2(SampleType.F32),
  F4(SampleType.F32),
  F8(SampleType.F64),
  C8(SampleType.CF32),
  C16(SampleType.CF64);

  /** The narrowest type that keeps every digit; for 64-bit integers, see {@link #exact}. */
  final SampleType type;

  final int bytes = Integer.parseInt(name().substring(1));

  Element(SampleType type) {
    this.type = type;
  }

  static Element of(SampleType type) {
    return switch (type) {
      case F32 -> F4;
      case F64 -> F8;
      case CF32 -> C8;
      case CF64 -> C16;
      default -> throw new IllegalArgumentException(type + " is not a type of output");
    };
  }

  /** {@return the number at {@code index}, where a complex sample counts as two} */
  double part(ByteBuffer from, int index) {
    return switch (this) {
      case I1 -> from.get(index);
      case B1, U1 -> Byte.toUnsignedInt(from.get(index));
      case I2 -> from.getShort(2 * index);
      case U2 -> from.getChar(2 * index);
      case I4 -> from.getInt(4 * index);
      case U4 -> (double) Integer.toUnsignedLong(from.getInt(4 * index));
      case I8 -> (double) from.getLong(8 * index);
      case U8 -> unsigned(from.getLong(8 * index));
      case F2 -> half(from.getShort(2 * index));
      case F4, C8 -> from.getFloat(4 * index);
      case F8, C16 -> from.getDouble(8 * index);
    };
  }

  /** {@return whether {@link #part} keeps every digit of the number} */
  boolean exact(ByteBuffer from, int index) {
    if (this != I8 && this != U8) {
      return true;
    }
    long value = from.getLong(8 * index);
    long bits = this == I8 && value < 0 ? -value : value;
    return Long.numberOfLeadingZeros(bits) + Long.numberOfTrailingZeros(bits) >= Long.SIZE - 53;
  }

  private static double unsigned(long bits) {
    return (double) (bits >>> 32) * 0x1p32 + (double) (bits & 0xffffffffL);
  }

  /** IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction. */
  private static double half(short bits) {
    int exponent = (bits >> 10) & 31;
    int fraction = bits & 1023;
    double size =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 31 -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb(1024.0 + fraction, exponent - 25);
        };
    return bits < 0 ? -size : size;
  }
}
