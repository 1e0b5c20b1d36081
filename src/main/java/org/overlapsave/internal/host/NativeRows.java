package org.overlapsave.internal.host;

import java.nio.ByteBuffer;

/** Rows in direct buffers, which a driver can copy to. Rows in one buffer are evenly spaced. */
public interface NativeRows {
  /** Takes rows that lie in one buffer, after {@code before} rows that do not. */
  @FunctionalInterface
  interface Rectangle {
    void visit(int before, int rows, ByteBuffer corner);
  }

  /** {@return the samples from one row's start to the next} */
  long pitch();

  /** Visits some rows buffer by buffer, from a sample on. */
  void forEach(int first, int rows, long position, Rectangle rectangle);
}
