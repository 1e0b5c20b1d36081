package org.overlapsave.internal.jvm;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** A buffer of any size, as pages of bytes. An index counts real numbers of the given precision. */
final class JvmMemory implements Memory {
  /** Small enough that the collector need not find contiguous regions for a page. */
  private static final int PAGE = 1 << 18;

  private static final VarHandle FLOATS =
      MethodHandles.byteArrayViewVarHandle(float[].class, ByteOrder.nativeOrder());
  private static final VarHandle DOUBLES =
      MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.nativeOrder());

  /** The part of a range that lies in one page, after {@code before} bytes of the range. */
  @FunctionalInterface
  private interface PagePart {
    void visit(byte[] page, int at, int bytes, int before);
  }

  private final Heap heap;
  private final long bytes;
  private byte[][] pages;
  private boolean closed;

  JvmMemory(Heap heap, long bytes) {
    this.heap = heap;
    this.bytes = bytes;
    this.pages = heap.take(bytes, () -> newPages(bytes));
  }

  private static byte[][] newPages(long bytes) {
    byte[][] pages = new byte[(int) Plan.ceilDiv(bytes, PAGE)][];
    Arrays.setAll(pages, p -> new byte[(int) Math.min(PAGE, bytes - (long) p * PAGE)]);
    return pages;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  /** Reads {@code count} numbers into every {@code stride}-th element from {@code start} on. */
  void get(Precision precision, long index, int count, double[] to, int start, int stride) {
    int size = precision.bytes();
    forEach(
        index * size,
        count * size,
        (page, at, length, before) -> {
          int first = start + before / size * stride;
          if (precision == Precision.SINGLE) {
            for (int i = 0; i < length / Float.BYTES; i++) {
              to[first + i * stride] = (float) FLOATS.get(page, at + i * Float.BYTES);
            }
          } else {
            for (int i = 0; i < length / Double.BYTES; i++) {
              to[first + i * stride] = (double) DOUBLES.get(page, at + i * Double.BYTES);
            }
          }
        });
  }

  /** The same for the parts of samples of any type. */
  void get(SampleType type, long index, int count, double[] to, int start, int stride) {
    if (!type.integer()) {
      get(type.precision(), index, count, to, start, stride);
      return;
    }
    int parts = type.parts();
    int size = type.bytes() / parts;
    forEach(
        index * size,
        count * size,
        (page, at, length, before) -> {
          Samples samples =
              Samples.of(type, ByteBuffer.wrap(page, at, length).order(ByteOrder.nativeOrder()));
          int first = start + before / size * stride;
          for (int i = 0; i < length / size; i++) {
            to[first + i * stride] = i % parts == 0 ? samples.re(i / parts) : samples.im(i / parts);
          }
        });
  }

  /** Writes numbers that {@code get} would read. */
  void put(Precision precision, long index, int count, double[] from, int start, int stride) {
    int size = precision.bytes();
    forEach(
        index * size,
        count * size,
        (page, at, length, before) -> {
          int first = start + before / size * stride;
          if (precision == Precision.SINGLE) {
            for (int i = 0; i < length / Float.BYTES; i++) {
              FLOATS.set(page, at + i * Float.BYTES, (float) from[first + i * stride]);
            }
          } else {
            for (int i = 0; i < length / Double.BYTES; i++) {
              DOUBLES.set(page, at + i * Double.BYTES, from[first + i * stride]);
            }
          }
        });
  }

  void write(long offset, int length, ByteBuffer from, int start) {
    forEach(offset, length, (page, at, n, before) -> from.get(start + before, page, at, n));
  }

  void read(long offset, int length, ByteBuffer to, int start) {
    forEach(offset, length, (page, at, n, before) -> to.put(start + before, page, at, n));
  }

  void poison(long offset, int length) {
    forEach(offset, length, (page, at, n, before) -> Arrays.fill(page, at, at + n, (byte) -1));
  }

  private void forEach(long offset, int length, PagePart visitor) {
    Objects.checkFromIndexSize(offset, length, closed ? 0 : bytes);
    for (int done = 0; done < length; ) {
      int at = (int) ((offset + done) % PAGE);
      int part = Math.min(length - done, PAGE - at);
      visitor.visit(pages[(int) ((offset + done) / PAGE)], at, part, done);
      done += part;
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      pages = new byte[0][];
      heap.giveBack(bytes);
    }
  }
}
