package org.overlapsave.internal.device;

import org.jspecify.annotations.Nullable;

/** Owns working memory on a device, which grows on demand and loses its content when it does. */
public final class Scratch implements AutoCloseable {
  private final Device device;
  private @Nullable Memory memory;

  public Scratch(Device device) {
    this.device = device;
  }

  public long bytes() {
    return memory == null ? 0 : memory.bytes();
  }

  public Memory atLeast(long bytes) {
    if (memory == null || memory.bytes() < bytes) {
      close();
      memory = device.allocate(bytes);
    }
    return memory;
  }

  /** Frees the memory. The next {@link #atLeast} allocates anew. */
  @Override
  public void close() {
    if (memory != null) {
      memory.close();
      memory = null;
    }
  }
}
