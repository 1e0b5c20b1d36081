package org.overlapsave.internal.opencl.runtime;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;
import org.jocl.cl_mem;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Pinned;

/**
 * A device's OpenCL context and the programs built in it. Each takes up to seconds to make, so they
 * are made on first use and last as long as the process.
 */
public final class ClContext {
  /** The pinned memory that {@link #withStaging} keeps, at most. */
  public static final int KEPT_STAGING_BYTES = 32 << 20;

  public final Hardware hardware;
  public final Calls calls;
  public final AtomicLong allocated = new AtomicLong();
  final Faults faults;
  final @Nullable PoclCache poclCache;

  private final Map<Build, cl_program> programs = new ConcurrentHashMap<>();
  private @Nullable cl_context handle;
  private @Nullable cl_command_queue mappingQueue;
  private volatile double nanosPerTick;
  private final AtomicReference<@Nullable Pinned> staging = new AtomicReference<>();

  public ClContext(Hardware hardware) {
    this(hardware, Faults.NONE);
  }

  /** Makes a context that shares nothing with the others on the same hardware. */
  public ClContext(Hardware hardware, Faults faults) {
    this.hardware = hardware;
    this.faults = faults;
    this.poclCache = PoclCache.of(hardware);
    this.calls = new Calls(hardware.info().name());
  }

  public synchronized cl_context handle() {
    if (handle == null) {
      cl_context_properties properties = new cl_context_properties();
      properties.addProperty(CL.CL_CONTEXT_PLATFORM, hardware.platform());
      handle =
          SignalHandlers.keptThroughout(
              () ->
                  calls.create(
                      "clCreateContext",
                      code -> CL.clCreateContext(properties, 1, devices(), null, null, code)));
    }
    return handle;
  }

  /** {@return the queue that maps and unmaps pinned memory} */
  public synchronized cl_command_queue mappingQueue() {
    if (mappingQueue == null) {
      mappingQueue = newQueue(0);
    }
    return mappingQueue;
  }

  /**
   * Lends pinned memory to work that leaves no copy of it in flight. Pinning takes as long as
   * sending 30 times as much, so the buffer is kept for the next such work.
   */
  public void withStaging(int bytes, Consumer<ByteBuffer> work) {
    Pinned pinned = staging.getAndSet(null);
    if (pinned != null && pinned.bytes().capacity() < bytes) {
      pinned.close();
      pinned = null;
    }
    Pinned lent = pinned == null ? new ClPinned(this, bytes) : pinned;
    boolean kept = false;
    try {
      work.accept(lent.bytes());
      kept = bytes <= KEPT_STAGING_BYTES && staging.compareAndSet(null, lent);
    } finally {
      if (!kept) {
        lent.close();
      }
    }
  }

  /** {@return the unit of the device's profiling clock, which is measured on first use} */
  double nanosPerTick() {
    if (nanosPerTick == 0) {
      nanosPerTick = ProfilingClock.nanosPerTick(this);
    }
    return nanosPerTick;
  }

  public cl_device_id[] devices() {
    return new cl_device_id[] {hardware.id()};
  }

  public cl_program program(Build build) {
    return programs.computeIfAbsent(build, wanted -> Compiler.compile(this, wanted));
  }

  @SuppressWarnings("deprecation") // its successor needs OpenCL 2.0
  public cl_command_queue newQueue(long properties) {
    return calls.create(
        "clCreateCommandQueue",
        code -> CL.clCreateCommandQueue(handle(), hardware.id(), properties, code));
  }

  public cl_mem newBuffer(long flags, long bytes) {
    faults.beforeAllocation(bytes);
    return calls.create(
        "clCreateBuffer of " + bytes + " bytes",
        code -> CL.clCreateBuffer(handle(), flags, Math.max(1, bytes), null, code));
  }
}
