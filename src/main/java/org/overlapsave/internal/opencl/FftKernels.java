package org.overlapsave.internal.opencl;

import java.util.List;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.plan.Plan;

/** The {@code fft} method where a transform fits local memory: into the plane, and out of it. */
final class FftKernels extends Kernels {
  private final Build multiply;
  private final Emitter inverse;

  FftKernels(Route route, CostModel model) {
    super(route, model);
    multiply = Builds.reading(route.rowBuild("fft_multiply"), route.plan().job());
    inverse = Emitter.of(route.rowBuild("fft_inverse"), route.plan());
  }

  @Override
  void launch(ClQueue queue, ClSpectra bank, Span span, Output output) {
    long transforms = route.plan().transforms(span.count());
    int lanes = route.rows().lanes();
    long products = Plan.ceilDiv(transforms, lanes) * lanes * span.filterCount();
    Memory plane = queue.plane.atLeast(products * route.plan().spectrumBytes());
    int[] struct = struct(span);
    overPlane(
        queue,
        multiply,
        transforms,
        span.filterCount(),
        List.of(
            span.signal(), route.real(span.gain()), struct, bank.roots(), bank.spectra(), plane));
    overPlane(
        queue, inverse.to(output), products, 1, followedBy(output, plane, struct, bank.roots()));
  }
}
