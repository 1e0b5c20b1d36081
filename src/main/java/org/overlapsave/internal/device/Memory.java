package org.overlapsave.internal.device;

/** A buffer on a device. Its owner closes it once no queue has work on it left. */
public interface Memory extends AutoCloseable {
  long bytes();

  @Override
  void close();
}
