package org.overlapsave.io;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.overlapsave.model.Named;

/** How a file stores one real number, named as in NumPy: the kind, then the size in bytes. */
enum Scalar implements Named {
  B1,
  I1,
  U1,
  I2,
  U2,
  I3,
  I4,
  U4,
  I8,
  U8,
  F2,
  F4,
  F8;

  final int bytes = Integer.parseInt(name().substring(1));
  final int bits = Byte.SIZE * bytes;
  final boolean floating = name().startsWith("F");
  final boolean unsigned = name().startsWith("U");

  /** Finds a scalar by its kind, which is b, i, u or f, and its size. */
  static Optional<Scalar> of(String kind, int bits) {
    return Arrays.stream(values())
        .filter(each -> each.label().startsWith(kind) && each.bits == bits)
        .findFirst();
  }

  double get(ByteBuffer from, int index) {
    return switch (this) {
      case I1 -> from.get(index);
      case B1, U1 -> Byte.toUnsignedInt(from.get(index));
      case I2 -> from.getShort(2 * index);
      case U2 -> from.getChar(2 * index);
      // Only WAV has these, and it is little-endian.
      case I3 -> from.getChar(3 * index) | (from.get(3 * index + 2) << 16);
      case I4 -> from.getInt(4 * index);
      case U4 -> (double) Integer.toUnsignedLong(from.getInt(4 * index));
      case I8 -> (double) from.getLong(8 * index);
      case U8 -> unsigned(from.getLong(8 * index));
      case F2 -> half(from.getShort(2 * index));
      case F4 -> from.getFloat(4 * index);
      case F8 -> from.getDouble(8 * index);
    };
  }

  /** {@return whether {@link #get} keeps every digit of the number} */
  boolean exact(ByteBuffer from, int index) {
    if (this != I8 && this != U8) {
      return true;
    }
    long value = from.getLong(8 * index);
    long size = this == I8 && value < 0 ? -value : value;
    return Long.numberOfLeadingZeros(size) + Long.numberOfTrailingZeros(size) >= Long.SIZE - 53;
  }

  private static double unsigned(long word) {
    return (double) (word >>> 32) * 0x1p32 + (double) (word & 0xffffffffL);
  }

  /** IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction. */
  private static double half(short word) {
    int exponent = (word >> 10) & 31;
    int fraction = word & 1023;
    double size =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 31 -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb(1024.0 + fraction, exponent - 25);
        };
    return word < 0 ? -size : size;
  }
}
