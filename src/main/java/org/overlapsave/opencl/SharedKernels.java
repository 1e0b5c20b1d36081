package org.overlapsave.opencl;

import org.overlapsave.engine.Span;

/** The {@code shared} method: one kernel. */
final class SharedKernels extends Kernels {
  private final Emitter kernel;

  SharedKernels(Route route, Settings settings) {
    super(route, settings);
    kernel = Emitter.of(route.rowBuild("shared_memory").reading(route.plan().job()), route.plan());
  }

  @Override
  void launch(ClQueue queue, ClSpectra bank, Span span, Output output) {
    deal(
        queue,
        kernel.to(output),
        route.plan().transforms(span.count()),
        span.filterCount(),
        followedBy(
            output,
            span.signal(),
            route.real(span.gain()),
            struct(span),
            bank.roots(),
            bank.spectra()));
  }
}
