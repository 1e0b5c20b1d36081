package org.overlapsave.bench.user;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.overlapsave.internal.check.Trial;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.device.Spectra;
import org.overlapsave.internal.opencl.ClQueue;
import org.overlapsave.internal.opencl.method.Builds;
import org.overlapsave.internal.opencl.method.ClMethod;
import org.overlapsave.internal.opencl.method.ClSpectra;
import org.overlapsave.internal.opencl.method.Output;
import org.overlapsave.internal.opencl.method.Workbench;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Calls;
import org.overlapsave.internal.opencl.runtime.Sources;
import org.overlapsave.internal.plan.FilterRows;
import org.overlapsave.internal.plan.Footprint;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.DeviceException;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.sweep.Point;

/** A user's kernel at one point of a sweep. It computes the whole case in each launch. */
public final class UserMethod implements ClMethod {
  private static final String PRELUDE = "lib/user_kernel.cl";

  /** Where {@link ClSpectra} holds the raw taps, and after them the prepared ones. */
  private static final int TAPS = 0;

  private final UserKernel kernel;
  private final Plan plan;
  private final Point point;
  private final Map<String, Long> sizes;
  private final Map<Pass, Build> builds = new LinkedHashMap<>();

  /** The plan gives the operation; its own method and length play no part. */
  public UserMethod(UserKernel kernel, Plan plan, Point point) {
    this.kernel = kernel;
    this.plan = plan;
    this.point = point;
    this.sizes = UserKernel.sizes(plan.operation(), point);
    kernel.everyPass().forEach(pass -> builds.put(pass, build(pass)));
  }

  private Build build(Pass pass) {
    Operation operation = plan.operation();
    Build build =
        new Builds(operation, false, false)
            .processing(Build.of(pass.name(), operation.precision()))
            .with("COMPLEX", operation.signal().complex())
            .with("CONV_LENGTH", point.convLength())
            .with("POST_DIVISOR", (int) operation.step().post().divisor(Trial.STEP));
    return build.after(
        build.preamble()
            + Sources.numbered(PRELUDE, Sources.read(PRELUDE).orElseThrow())
            + Sources.numbered(kernel.file(), kernel.source()));
  }

  @Override
  public Plan plan() {
    return plan;
  }

  /** It is never chosen over another method, so it has no cost to compare. */
  @Override
  public double microseconds(Tile size) {
    return Double.NaN;
  }

  /** Its scratch memory does not shrink with a tile, so it declares none, and is never cut. */
  @Override
  public Footprint footprint() {
    return new Footprint(1, 0, 0);
  }

  @Override
  public List<Build> builds(boolean scaled) {
    return List.copyOf(builds.values());
  }

  /** Prepares the filters on an OpenCL device's queue. */
  public Spectra prepare(Queue queue, FilterRows filters) {
    return prepare(((ClQueue) queue).workbench(), filters);
  }

  @Override
  public ClSpectra prepare(Workbench bench, FilterRows filters) {
    builds.values().forEach(build -> compile(bench, build));
    SampleType type = plan.operation().taps();
    int taps = plan.operation().filterLength();
    ByteBuffer host = Calls.direct(Math.multiplyExact(filters.count(), taps * type.bytes()));
    for (int f = 0; f < filters.count(); f++) {
      filters.read(f, Samples.of(type, host).slice(f * taps, taps));
    }
    return ClSpectra.of(
        bench,
        this,
        filters.count(),
        spectra -> {
          Memory raw = spectra.allocate(host.capacity());
          bench.commands().transfers().write(host, raw, 0);
          kernel
              .prepare()
              .ifPresent(
                  pass ->
                      launch(
                          bench, pass, raw, taps, spectra.allocate(kernel.preparedBytes(sizes))));
        });
  }

  /** The first line of our message has our build options, which are no help to the user. */
  private void compile(Workbench bench, Build build) {
    try {
      bench.commands().prepare(build, 1);
    } catch (DeviceException e) {
      List<String> lines = String.valueOf(e.getMessage()).lines().toList();
      throw new InputException(
          "%s does not build for %s in %s precision on %s:%n%s",
          kernel.file(),
          point.of().variant(),
          point.of().precision(),
          bench.device().info().name(),
          String.join("\n", lines.subList(lines.size() > 1 ? 1 : 0, lines.size())));
    }
  }

  @Override
  public void launch(Workbench bench, ClSpectra spectra, Span span, Output output) {
    Plane out = ((Output.Stored) output).plane();
    Memory filters = spectra.memory(kernel.prepare().isPresent() ? TAPS + 1 : TAPS);
    int taps = plan.operation().filterLength();
    int past = taps - 1 - span.first();
    for (Pass pass : kernel.passes()) {
      launch(
          bench,
          pass,
          span.signal().memory(),
          span.count(),
          filters,
          taps,
          past,
          out.memory(),
          out.pitch());
    }
  }

  private void launch(Workbench bench, Pass pass, Object... usual) {
    List<Object> arguments = new ArrayList<>(List.of(usual));
    for (String extra : pass.extras()) {
      arguments.add(
          extra.equals(Pass.SCRATCH)
              ? bench.scratch(kernel.scratchBytes(sizes))
              : Math.toIntExact(Objects.requireNonNull(sizes.get(extra))));
    }
    Build build = Objects.requireNonNull(builds.get(pass));
    bench.commands().launch(build, pass.groups(sizes), pass.groupSize(sizes), arguments);
  }
}
