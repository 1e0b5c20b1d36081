package org.overlapsave.opencl;

import org.overlapsave.engine.Span;

/** The {@code shared} method: one kernel. */
final class SharedKernels extends Kernels {
  private final Emitter kernel;

  SharedKernels(Route route, CostModel model) {
    super(route, model);
    kernel = Emitter.of(route.rowBuild("shared_memory").reading(route.plan().job()), route.plan());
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
