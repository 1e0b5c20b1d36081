package org.overlapsave.internal.opencl;

import org.overlapsave.internal.device.Span;

/** The {@code shared} method: one kernel. */
final class SharedKernels extends Kernels {
  private final Emitter kernel;

  SharedKernels(Route route, CostModel model) {
    super(route, model);
    kernel =
        Emitter.of(
            Builds.reading(route.rowBuild("shared_memory"), route.plan().job()), route.plan());
  }

  @Override
  void launch(ClQueue queue, ClSpectra bank, Span span, Output output) {
    queue.commands.launch(
        kernel.to(output),
        model.sharedGroups(route, span.count(), span.filterCount()),
        route.rows().groupSize(),
        followedBy(
            output,
            span.signal(),
            route.real(span.gain()),
            struct(span),
            bank.roots(),
            bank.spectra()));
  }
}
