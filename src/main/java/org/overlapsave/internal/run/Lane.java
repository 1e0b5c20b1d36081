package org.overlapsave.internal.run;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.internal.device.Queue;

/**
 * A queue with the buffers for one piece. They stay from call to call and only grow, since making
 * one takes longer than filling it. Ask for a buffer only while the queue has no work on it.
 */
final class Lane implements AutoCloseable {
  private final Queue queue;
  private final long slotBytes;
  private final Slot<Memory> signal;
  private final Slot<Memory> output;
  private final Slot<Pinned> upload;
  private final Slot<Pinned> download;

  Lane(Device device, Budget budget) {
    queue = device.queue(budget.scratch());
    slotBytes = budget.slot();
    signal = new Slot<>(device::allocate, Memory::close);
    output = new Slot<>(device::allocate, Memory::close);
    upload = new Slot<>(bytes -> device.pin((int) bytes), Pinned::close);
    download = new Slot<>(bytes -> device.pin((int) bytes), Pinned::close);
  }

  Queue queue() {
    return queue;
  }

  Memory signal(int bytes) {
    return signal.atLeast(bytes);
  }

  Memory output(int bytes) {
    return output.atLeast(bytes);
  }

  ByteBuffer upload(int bytes) {
    return upload.atLeast(bytes).bytes().limit(bytes);
  }

  ByteBuffer download(int bytes) {
    return download.atLeast(bytes).bytes().limit(bytes);
  }

  @Override
  public void close() {
    try (signal;
        output;
        upload;
        download) {
      queue.close();
    }
  }

  private final class Slot<T> implements AutoCloseable {
    private final LongFunction<T> make;
    private final Consumer<T> free;
    private @Nullable T buffer;
    private long size;

    Slot(LongFunction<T> make, Consumer<T> free) {
      this.make = make;
      this.free = free;
    }

    T atLeast(int bytes) {
      if (buffer == null || size < bytes) {
        long doubled = Math.min(slotBytes, 2 * size);
        close();
        size = Math.max(bytes, doubled);
        buffer = make.apply(size);
      }
      return buffer;
    }

    @Override
    public void close() {
      T old = buffer;
      buffer = null;
      if (old != null) {
        free.accept(old);
      }
    }
  }
}
