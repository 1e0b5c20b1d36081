package org.overlapsave.bench;

import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.DeviceInfo.Kind;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.Variant;

/**
 * How long a point is expected to take. The formula asks no device and reads no file, so that every
 * node of a cluster works out the same shards.
 */
final class Effort {
  private static final double GPU_FLOPS_PER_MS = 2e10;
  private static final double CPU_FLOPS_PER_MS = 5e6;
  private static final double GPU_LEAST_MS = 5;
  private static final double CPU_LEAST_MS = 50;

  /** The runs to verify and to warm up, and the timed ones. */
  private static final int RUNS = 4 + Sampling.LEAST_RUNS;

  private Effort() {}

  /** {@return the milliseconds to verify and time the point on a typical device of the kind} */
  static double expectedMs(Point point, Kind kind) {
    Case of = point.of();
    boolean complex = of.variant().label().startsWith(Variant.C2C.label());
    int length = point.convLength();
    int reach = of.variant().builtIn().map(variant -> variant.post().reach()).orElse(0);
    long hop = length - Plan.aligned(of.filterLength() - 1L + 2L * reach);
    if (length > 0 && hop < Plan.ALIGNMENT) {
      return 0;
    }
    // A method that takes no convolution length is taken to sum directly.
    double flops =
        length == 0
            ? of.outputs() * of.filterLength() * (complex ? 8 : 2)
            : 5.0
                * length
                * Integer.numberOfTrailingZeros(Integer.highestOneBit(length))
                * Plan.ceilDiv(of.signalLength(), complex ? hop : 2 * hop)
                * (of.filterCount() + 1.0)
                * of.channelCount();
    double slowdown =
        (point.method().equals(MethodName.SHARED) ? 1.0 : 3.0)
            * of.precision().bytes()
            / Float.BYTES;
    double work = RUNS * flops * slowdown;
    return kind == Kind.GPU
        ? GPU_LEAST_MS + work / GPU_FLOPS_PER_MS
        : CPU_LEAST_MS + work / CPU_FLOPS_PER_MS;
  }
}
