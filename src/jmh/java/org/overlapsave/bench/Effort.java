package org.overlapsave.bench;

import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.DeviceInfo.Kind;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Point;

/**
 * How long a point is expected to take. The formula asks no device, so that every node of a cluster
 * works out the same shards.
 */
final class Effort {
  private static final double GPU_FLOPS_PER_MS = 2e10;
  private static final double CPU_FLOPS_PER_MS = 5e6;
  private static final double GPU_LEAST_MS = 5;
  private static final double CPU_LEAST_MS = 50;

  /** One run to verify, one to warm up, and the timed ones. */
  private static final int RUNS = 2 + Sampling.LEAST_RUNS;

  private Effort() {}

  /** {@return the milliseconds to verify and time the point on a typical device of the kind} */
  static double expectedMs(Point point, Kind kind) {
    Plan plan = point.plan();
    if (plan.hop() < Plan.ALIGNMENT) {
      return 0;
    }
    int length = point.convLength();
    double flops =
        5.0
            * length
            * Integer.numberOfTrailingZeros(Integer.highestOneBit(length))
            * plan.transforms(point.of().signalLength())
            * (point.of().filterCount() + 1.0);
    double slowdown =
        (point.method().equals(MethodName.FFT) ? 3.0 : 1.0)
            * point.of().precision().bytes()
            / Float.BYTES;
    double work = RUNS * flops * slowdown;
    return kind == Kind.GPU
        ? GPU_LEAST_MS + work / GPU_FLOPS_PER_MS
        : CPU_LEAST_MS + work / CPU_FLOPS_PER_MS;
  }
}
