package org.overlapsave.model;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * A row of samples in host memory. It is a view: it shares the array or buffer that it was made
 * from. Lengths and positions count samples, not their parts.
 */
public final class Samples {
  private final SampleType type;
  private final Buffer parts;

  private Samples(SampleType type, Buffer parts) {
    if (parts.limit() % type.parts() != 0) {
      throw new InputException(
          "complex samples are pairs of numbers, but there are %d numbers", parts.limit());
    }
    this.type = type;
    this.parts = parts;
  }

  /** {@return a view of real samples} */
  public static Samples real(float[] values) {
    return new Samples(SampleType.F32, FloatBuffer.wrap(values));
  }

  /** {@return a view of real samples} */
  public static Samples real(double[] values) {
    return new Samples(SampleType.F64, DoubleBuffer.wrap(values));
  }

  /** {@return a view of complex samples: re, im, re, im and so on} */
  public static Samples complex(float[] pairs) {
    return new Samples(SampleType.CF32, FloatBuffer.wrap(pairs));
  }

  /** {@return a view of complex samples: re, im, re, im and so on} */
  public static Samples complex(double[] pairs) {
    return new Samples(SampleType.CF64, DoubleBuffer.wrap(pairs));
  }

  /** {@return a view of 8-bit samples: {@link SampleType#CS8} or {@link SampleType#CU8}} */
  public static Samples of(SampleType type, byte[] parts) {
    return integers(type, Byte.BYTES, ByteBuffer.wrap(parts));
  }

  /** {@return a view of 16-bit samples: {@link SampleType#S16} or {@link SampleType#CS16}} */
  public static Samples of(SampleType type, short[] parts) {
    return integers(type, Short.BYTES, ShortBuffer.wrap(parts));
  }

  /** {@return a view of the buffer's remaining bytes, in the buffer's byte order} */
  public static Samples of(SampleType type, ByteBuffer bytes) {
    return new Samples(
        type,
        switch (type) {
          case F32, CF32 -> bytes.asFloatBuffer();
          case F64, CF64 -> bytes.asDoubleBuffer();
          case S16, CS16 -> bytes.asShortBuffer();
          case CS8, CU8 -> bytes.slice();
        });
  }

  private static Samples integers(SampleType type, int partBytes, Buffer parts) {
    if (type.bytes() != partBytes * type.parts()) {
      throw new InputException(
          "%s samples are not made of %d-bit integers", type.label(), Byte.SIZE * partBytes);
    }
    return new Samples(type, parts);
  }

  /** {@return zeros in a new array} */
  public static Samples allocate(SampleType type, int length) {
    int count = Math.multiplyExact(length, type.parts());
    Buffer parts =
        switch (type) {
          case F32, CF32 -> FloatBuffer.allocate(count);
          case F64, CF64 -> DoubleBuffer.allocate(count);
          case S16, CS16 -> ShortBuffer.allocate(count);
          case CS8, CU8 -> ByteBuffer.allocate(count);
        };
    if (type == SampleType.CU8) {
      Arrays.fill((byte[]) parts.array(), Byte.MIN_VALUE);
    }
    return new Samples(type, parts);
  }

  /** {@return the type of each sample} */
  public SampleType type() {
    return type;
  }

  /** {@return the number of samples} */
  public int length() {
    return parts.limit() / type.parts();
  }

  /** {@return a view of {@code length} samples, starting at {@code from}} */
  public Samples slice(int from, int length) {
    return new Samples(type, parts.slice(from * type.parts(), length * type.parts()));
  }

  /**
   * {@return views of {@code rows} rows of one length, which follow each other in these samples}
   * The list makes each view when it is asked for, so many rows cost no more than one.
   */
  public List<Samples> split(int rows) {
    if (rows < 1 || length() % rows != 0) {
      throw new InputException("%d samples do not make %d rows of one length", length(), rows);
    }
    int each = length() / rows;
    return new AbstractList<>() {
      @Override
      public Samples get(int row) {
        return slice(Objects.checkIndex(row, rows) * each, each);
      }

      @Override
      public int size() {
        return rows;
      }
    };
  }

  /** {@return the real part of a sample} */
  public double re(int index) {
    return part(index * type.parts());
  }

  /** {@return the imaginary part of a sample, or 0 if it is real} */
  public double im(int index) {
    return type.complex() ? part(2 * index + 1) : 0;
  }

  /** Sets a sample, rounded to this type. A real sample ignores {@code im}. */
  public void set(int index, double re, double im) {
    setPart(index * type.parts(), re);
    if (type.complex()) {
      setPart(2 * index + 1, im);
    }
  }

  /** Copies every sample to the start of {@code target}, converting it as {@link #set} does. */
  public void copyTo(Samples target) {
    if (target.type != type) {
      for (int i = 0; i < length(); i++) {
        target.set(i, re(i), im(i));
      }
    } else if (parts instanceof FloatBuffer floats) {
      ((FloatBuffer) target.parts).put(0, floats, 0, parts.limit());
    } else if (parts instanceof DoubleBuffer doubles) {
      ((DoubleBuffer) target.parts).put(0, doubles, 0, parts.limit());
    } else if (parts instanceof ShortBuffer shorts) {
      ((ShortBuffer) target.parts).put(0, shorts, 0, parts.limit());
    } else {
      ((ByteBuffer) target.parts).put(0, (ByteBuffer) parts, 0, parts.limit());
    }
  }

  /**
   * {@return the same memory as a buffer of parts} It is a {@link FloatBuffer}, a {@link
   * DoubleBuffer}, a {@link ShortBuffer} or a {@link ByteBuffer}, as the type has it.
   */
  public Buffer buffer() {
    return parts.duplicate();
  }

  private double part(int index) {
    if (parts instanceof FloatBuffer floats) {
      return floats.get(index);
    } else if (parts instanceof DoubleBuffer doubles) {
      return doubles.get(index);
    } else if (parts instanceof ShortBuffer shorts) {
      return shorts.get(index) * 0x1p-15;
    }
    return (byte) (((ByteBuffer) parts).get(index) ^ offsetBit()) * 0x1p-7;
  }

  private void setPart(int index, double value) {
    if (parts instanceof FloatBuffer floats) {
      floats.put(index, (float) value);
    } else if (parts instanceof DoubleBuffer doubles) {
      doubles.put(index, value);
    } else if (parts instanceof ShortBuffer shorts) {
      shorts.put(index, (short) nearest(value, -Short.MIN_VALUE));
    } else {
      ((ByteBuffer) parts).put(index, (byte) (nearest(value, -Byte.MIN_VALUE) ^ offsetBit()));
    }
  }

  /** Flipping the top bit turns an unsigned byte less 128 into a signed one, and back. */
  private int offsetBit() {
    return type == SampleType.CU8 ? 0x80 : 0;
  }

  private static int nearest(double value, int fullScale) {
    return (int) Math.max(-fullScale, Math.min(fullScale - 1, Math.round(value * fullScale)));
  }
}
