package org.overlapsave.internal.device;

import java.nio.ByteBuffer;

/** Host memory that the device reads and writes at the full speed of the link. */
public interface Pinned extends AutoCloseable {
  /** {@return a new direct view of all of it, in native order; no view may outlive close} */
  ByteBuffer bytes();

  @Override
  void close();
}
