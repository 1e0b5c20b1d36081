package org.overlapsave.internal.opencl;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Commands;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Method;
import org.overlapsave.model.Precision;

/**
 * How a device does a plan's transforms: rows in local memory and, if those are shorter than the
 * convolution length, passes over columns in device memory.
 *
 * @param columns in the order of the forward transform
 */
record Route(Plan plan, Layout rows, List<Pass> columns, boolean ptx) {

  /** A pass over columns of 2^bits values that are 2^low apart. */
  record Pass(int low, int bits) {
    private static final int GROUP_SIZE = 64;

    Build build(String kernel, Precision precision) {
      return Build.of(kernel, precision).with("LOG_E", bits);
    }

    /** Launches a kernel over every column of {@code values} values. */
    void launch(Commands commands, Build build, long values, List<Object> arguments) {
      commands.launch(build, (values >> bits) / GROUP_SIZE, GROUP_SIZE, arguments);
    }

    /** Does this pass on {@code values} values of a buffer, from {@code offset} on. */
    void inPlace(
        Commands commands,
        Precision precision,
        boolean forward,
        Memory buffer,
        long offset,
        long values,
        Memory roots) {
      Build build = build("split_columns", precision).with("FORWARD", forward);
      launch(commands, build, values, List.of(buffer, offset, roots, low));
    }
  }

  /** {@return the route, unless the plan is {@code shared} and too long for local memory} */
  static Optional<Route> of(Plan plan, KernelSettings settings) {
    Optional<Route> whole =
        settings
            .layout(Role.of(plan.method()), plan.job(), plan.convLength())
            .map(rows -> new Route(plan, rows, List.of(), settings.hardware().ptx()));
    return plan.method() == Method.SHARED ? whole : whole.or(() -> split(plan, settings));
  }

  /** The fewest passes, then the shortest rows from the preferred length up. */
  private static Optional<Route> split(Plan plan, KernelSettings settings) {
    Precision precision = plan.job().precision();
    int widest = settings.number("column-bits", precision);
    int preferred = Math.min(settings.number("row-length", precision), plan.convLength() / 2);
    for (int passes = 1; passes * widest < Integer.SIZE; passes++) {
      int length = Math.max(preferred, plan.convLength() >> (passes * widest));
      Optional<Layout> rows = settings.layout(Role.ROWS, plan.job(), length);
      if (rows.isPresent()) {
        List<Pass> columns = new ArrayList<>();
        for (int top = Build.log2(plan.convLength()); columns.size() < passes; ) {
          int bits = (int) Plan.ceilDiv(top - Build.log2(length), passes - columns.size());
          top -= bits;
          columns.add(new Pass(top, bits));
        }
        return Optional.of(
            new Route(plan, rows.get(), List.copyOf(columns), settings.hardware().ptx()));
      }
    }
    return Optional.empty();
  }

  Precision precision() {
    return plan.job().precision();
  }

  /** {@return the start of a build for a kernel that transforms rows} */
  Build rowBuild(String kernel) {
    Build build = Builds.of(kernel, precision(), rows);
    return ptx ? build.withNvidiaRegistersFor(rows.resident() * rows.groupSize()) : build;
  }

  /** {@return a number as the kernels' type {@code real}} */
  Object real(double value) {
    return precision() == Precision.SINGLE ? (Object) (float) value : (Object) value;
  }
}
