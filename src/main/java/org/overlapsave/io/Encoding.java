package org.overlapsave.io;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * How a file stores one sample.
 *
 * @param fullScale whether integers stand for fractions of their range, as in recordings
 * @param mayRound whether 64-bit integers may lose digits
 */
record Encoding(
    Scalar scalar, boolean complex, ByteOrder order, boolean fullScale, boolean mayRound) {

  /** {@return the little-endian encoding of one of the library's types} */
  static Encoding of(SampleType type) {
    return recorded(scalarOf(type), type.complex(), ByteOrder.LITTLE_ENDIAN);
  }

  static Encoding recorded(Scalar scalar, boolean complex, ByteOrder order) {
    return new Encoding(scalar, complex, order, !scalar.floating, false);
  }

  private static Scalar scalarOf(SampleType type) {
    return switch (type) {
      case F32, CF32 -> Scalar.F4;
      case F64, CF64 -> Scalar.F8;
      case S16, CS16 -> Scalar.I2;
      case CS8 -> Scalar.I1;
      case CU8 -> Scalar.U1;
    };
  }

  int bytes() {
    return scalar.bytes * (complex ? 2 : 1);
  }

  /** {@return the precision that the file asks for} */
  Precision precision() {
    boolean wide = scalar.floating ? scalar == Scalar.F8 : !fullScale && scalar.bytes >= 4;
    return wide ? Precision.DOUBLE : Precision.SINGLE;
  }

  /** {@return the library's type whose samples are these very bytes, if there is one} */
  @Nullable SampleType verbatim() {
    for (SampleType type : SampleType.values()) {
      if (scalarOf(type) == scalar && type.complex() == complex && type.integer() == fullScale) {
        return type;
      }
    }
    return null;
  }

  /** {@return the type in which the library gets a signal} Its own integers stay as they are. */
  SampleType signalType(Precision arithmetic) {
    SampleType same = verbatim();
    return same != null && same.integer() ? same : SampleType.of(arithmetic, complex);
  }

  /** Converts the buffer's samples, the first of which has this index in the file of this name. */
  void decode(ByteBuffer bytes, Samples into, String name, long index) {
    bytes.order(order);
    SampleType same = verbatim();
    if (same != null) {
      Samples.of(same, bytes).copyTo(into);
      return;
    }
    double scale = fullScale ? Math.scalb(1.0, 1 - scalar.bits) : 1;
    double zero = fullScale && scalar.unsigned ? 1 : 0;
    for (int i = 0, count = into.length(); i < count; i++) {
      if (complex) {
        into.set(
            i,
            scalar.get(bytes, 2 * i) * scale - zero,
            scalar.get(bytes, 2 * i + 1) * scale - zero);
      } else if (mayRound || scalar.exact(bytes, i)) {
        into.set(i, scalar.get(bytes, i) * scale - zero, 0);
      } else {
        throw new InputException(
            "%s: the integer at position %d has more digits than double precision holds;"
                + " give --precision double to round it",
            name, index + i);
      }
    }
  }

  /** Fills the buffer. Only the encodings of the library's types can be written. */
  void encode(Samples from, ByteBuffer bytes) {
    from.copyTo(Samples.of(Objects.requireNonNull(verbatim()), bytes.order(order)));
  }

  /** {@return a name such as {@code complex uint8}} */
  String describe() {
    String kind = scalar.floating ? "float" : scalar.unsigned ? "uint" : "int";
    return (complex ? "complex " : "real ") + (scalar == Scalar.B1 ? "bool" : kind + scalar.bits);
  }
}
