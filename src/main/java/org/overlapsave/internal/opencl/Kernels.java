package org.overlapsave.internal.opencl;

import java.util.ArrayList;
import java.util.List;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Method;

/** A method's kernels for one route, and the order to launch them in. */
abstract sealed class Kernels permits SharedKernels, FftKernels, SplitKernels {
  /** Kernels count the pairs of a transform and a filter in 32 bits. */
  private static final long MOST_PAIRS = 1 << 30;

  final Route route;
  final CostModel model;

  Kernels(Route route, CostModel model) {
    this.route = route;
    this.model = model;
  }

  static Kernels of(Route route, CostModel model) {
    if (route.plan().method() == Method.SHARED) {
      return new SharedKernels(route, model);
    }
    return route.columns().isEmpty()
        ? new FftKernels(route, model)
        : new SplitKernels(route, model);
  }

  /** Launches the kernels for a span that needs no more scratch memory than the queue may have. */
  abstract void launch(ClQueue queue, ClSpectra spectra, Span span, Output output);

  /** Computes any span, in batches of whole transforms and filters. */
  final void run(ClQueue queue, ClSpectra spectra, Span span, Output output) {
    Plan plan = route.plan();
    // Sizes count bundles, which are the transforms in one work-item's lanes.
    int lanes = route.rows().lanes();
    // A split transform keeps its segments beside the plane, as one more filter would.
    int extra = route.columns().isEmpty() ? 0 : 1;
    long fitting = Math.max(1 + extra, queue.scratchLimit() / (lanes * plan.spectrumBytes()));
    long room = plan.method() == Method.SHARED ? MOST_PAIRS : Math.min(MOST_PAIRS, fitting);
    int filters = (int) evenShare(span.filterCount(), room - extra);
    long bundles = Plan.ceilDiv(plan.transforms(span.count()), lanes);
    long samples = evenShare(bundles, room / (filters + extra)) * lanes * plan.stride();
    for (int filter = 0; filter < span.filterCount(); filter += filters) {
      for (long sample = 0; sample < span.count(); sample += samples) {
        Span part = span.part(filter, filters, (int) sample, samples);
        launch(queue, spectra, part, output.from(filter, (int) sample));
      }
    }
  }

  private static long evenShare(long total, long most) {
    return Plan.ceilDiv(total, Plan.ceilDiv(total, most));
  }

  /** {@return the struct of lib/span.cl} */
  final int[] struct(Span span) {
    Plan plan = route.plan();
    return new int[] {
      span.signalLength(),
      span.first() + plan.job().post().reach(),
      span.count(),
      plan.overlap(),
      plan.hop(),
      plan.transforms(span.count()),
      span.firstFilter(),
      span.filterCount()
    };
  }

  /** Launches a kernel of the {@code fft} method on {@code rows} transforms for each filter. */
  final void overPlane(ClQueue queue, Build build, long rows, int filters, List<Object> arguments) {
    Layout layout = route.rows();
    queue.commands.launch(
        build, model.planeGroups(layout, rows, filters), layout.groupSize(), arguments);
  }

  static List<Object> followedBy(Output output, Object... first) {
    List<Object> arguments = new ArrayList<>(List.of(first));
    arguments.addAll(output.arguments());
    return arguments;
  }

  /** The two builds of a kernel that emits samples. */
  record Emitter(Build storing, Build detecting) {
    static Emitter of(Build build, Plan plan) {
      return new Emitter(
          Builds.emitting(build, plan.job(), false), Builds.emitting(build, plan.job(), true));
    }

    Build to(Output output) {
      return output instanceof Output.Stored ? storing : detecting;
    }
  }
}
