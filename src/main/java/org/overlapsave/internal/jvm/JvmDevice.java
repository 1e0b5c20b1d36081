package org.overlapsave.internal.jvm;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Pinned;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.host.Parallel;
import org.overlapsave.internal.plan.Footprint;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.DeviceInfo;

/**
 * The host's cores, from Java. Its memory is half of the heap. Samples and spectra are stored in
 * the job's precision, but a segment is always transformed in double: JTransforms is scalar code,
 * which takes the same time for either width.
 */
public final class JvmDevice implements Device {
  /** Java cannot ask for the size of the last cache, so this is above that of most processors. */
  private static final long CACHE_BYTES = 128L << 20;

  static final String NO_USER_STEP =
      "jvm cannot run a step written in OpenCL C; choose an OpenCL device, such as a GPU or PoCL";

  private final Heap heap = new Heap();

  @Override
  public DeviceInfo info() {
    return new DeviceInfo(
        "jvm",
        DeviceInfo.Kind.JVM,
        "JTransforms on Java " + Runtime.version().feature(),
        Parallel.CORES,
        Heap.CAPACITY,
        Heap.CAPACITY,
        CACHE_BYTES,
        true);
  }

  @Override
  public String kernels() {
    return "jtransforms-1";
  }

  @Override
  public Optional<String> obstacle(Plan plan) {
    if (plan.operation().step().user() != null) {
      return Optional.of(NO_USER_STEP);
    }
    return Workspace.threads(plan) > 0
        ? Optional.empty()
        : Optional.of(
            "the Java heap is too small for a segment of " + plan.convLength() + "; raise -Xmx");
  }

  @Override
  public double cost(Plan plan, Tile size) {
    int filterCount = size.rows();
    double length = plan.convLength();
    double stages = Integer.numberOfTrailingZeros(plan.convLength());
    double segments = (double) size.channels() * plan.transforms(size.count());
    double threads = Math.max(1, Math.min(Workspace.threads(plan), segments * filterCount));
    // For each point: the stages, more once a segment outgrows the cache, and the other passes.
    double passes = JvmMethod.of(plan).passNanos();
    double nanos = length * (0.28 * stages + 0.75 * Math.max(0, stages - 16) + passes);
    return 1e-6 * nanos * segments * (filterCount + 1.0) / threads;
  }

  @Override
  public Footprint footprint(Plan plan) {
    return JvmMethod.of(plan).footprint(plan);
  }

  @Override
  public void admit(Plan plan) {
    // There is no driver to distrust.
  }

  @Override
  public Memory allocate(long bytes) {
    return new JvmMemory(heap, bytes);
  }

  @Override
  public Pinned pin(int bytes) {
    ByteBuffer buffer = Heap.orFail(bytes, () -> ByteBuffer.allocateDirect(bytes));
    return new Pinned() {
      @Override
      public ByteBuffer bytes() {
        return buffer.duplicate().order(ByteOrder.nativeOrder());
      }

      @Override
      public void close() {
        // The garbage collector frees a direct buffer.
      }
    };
  }

  @Override
  public Queue queue(long scratchBytes) {
    return new JvmQueue(this, heap, scratchBytes);
  }

  @Override
  public long allocatedBytes() {
    return heap.held();
  }
}
