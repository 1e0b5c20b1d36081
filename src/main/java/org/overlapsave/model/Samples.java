package org.overlapsave.model;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;

/**
 * A row of samples in host memory. It is a view: it shares the array or buffer that it was made
 * from. Lengths and positions count samples, not their parts.
 */
public final class Samples {
  private final SampleType type;
  private final Buffer parts;

  private Samples(Buffer parts, boolean complex) {
    if (complex && parts.limit() % 2 != 0) {
      throw new InputException(
          "complex samples are pairs of numbers, but there are %d numbers", parts.limit());
    }
    this.parts = parts;
    this.type =
        SampleType.of(parts instanceof FloatBuffer ? Precision.SINGLE : Precision.DOUBLE, complex);
  }

  /** {@return a view of real samples} */
  public static Samples real(float[] values) {
    return new Samples(FloatBuffer.wrap(values), false);
  }

  /** {@return a view of real samples} */
  public static Samples real(double[] values) {
    return new Samples(DoubleBuffer.wrap(values), false);
  }

  /** {@return a view of complex samples: re, im, re, im and so on} */
  public static Samples complex(float[] pairs) {
    return new Samples(FloatBuffer.wrap(pairs), true);
  }

  /** {@return a view of complex samples: re, im, re, im and so on} */
  public static Samples complex(double[] pairs) {
    return new Samples(DoubleBuffer.wrap(pairs), true);
  }

  /** {@return a view of the buffer's remaining bytes, in the buffer's byte order} */
  public static Samples of(SampleType type, ByteBuffer bytes) {
    boolean single = type.precision() == Precision.SINGLE;
    return new Samples(single ? bytes.asFloatBuffer() : bytes.asDoubleBuffer(), type.complex());
  }

  /** {@return zeros in a new array} */
  public static Samples allocate(SampleType type, int length) {
    int count = Math.multiplyExact(length, type.parts());
    boolean single = type.precision() == Precision.SINGLE;
    return new Samples(
        single ? FloatBuffer.allocate(count) : DoubleBuffer.allocate(count), type.complex());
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
    return new Samples(parts.slice(from * type.parts(), length * type.parts()), type.complex());
  }

  /** {@return the real part of a sample} */
  public double re(int index) {
    return part(index * type.parts());
  }

  /** {@return the imaginary part of a sample, or 0 if it is real} */
  public double im(int index) {
    return type.complex() ? part(2 * index + 1) : 0;
  }

  /** Sets a sample, rounded to this precision. A real sample ignores {@code im}. */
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
    } else {
      ((DoubleBuffer) target.parts).put(0, (DoubleBuffer) parts, 0, parts.limit());
    }
  }

  /** {@return the same memory as a {@link FloatBuffer} or a {@link DoubleBuffer} of parts} */
  public Buffer buffer() {
    return parts.duplicate();
  }

  private double part(int index) {
    return parts instanceof FloatBuffer floats
        ? floats.get(index)
        : ((DoubleBuffer) parts).get(index);
  }

  private void setPart(int index, double value) {
    if (parts instanceof FloatBuffer floats) {
      floats.put(index, (float) value);
    } else {
      ((DoubleBuffer) parts).put(index, value);
    }
  }
}
