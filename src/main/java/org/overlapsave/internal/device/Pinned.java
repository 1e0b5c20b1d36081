package org.overlapsave.internal.device;

import java.nio.ByteBuffer;

/** Host memory that the device reads and writes at the full speed of the link. */
public interface Pinned extends AutoCloseable {
  /** {@return a new direct view of all of it, in native order, for use until close} */
  ByteBuffer bytes();

  /**
   * Says that users get views of the bytes, and may keep them past {@link #close}. The memory then
   * stays until no view can reach it. Call it before handing a view over.
   */
  default void lend() {}

  @Override
  void close();
}
