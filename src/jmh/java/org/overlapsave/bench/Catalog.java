package org.overlapsave.bench;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.analysis.RunRecord;
import org.overlapsave.bench.user.UserKernel;
import org.overlapsave.bench.user.UserMethod;
import org.overlapsave.internal.check.Rig;
import org.overlapsave.internal.check.Trial;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.opencl.runtime.Sources;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Step;
import org.overlapsave.internal.plan.UserStep;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Named;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.MethodName;
import org.overlapsave.sweep.Point;
import org.overlapsave.sweep.Variant;
import org.overlapsave.sweep.VariantName;

/**
 * Knows what the names in a sweep's points stand for: our variants and methods, and the user's
 * files, which it reads once. A file {@code NAME.cl} gives the method or the step {@code NAME}.
 */
public final class Catalog {
  /** Only our own variants and methods. */
  public static final Catalog BUILT_IN = new Catalog(List.of(), null);

  /** A name stands in lists of points, in options and in file names. */
  private static final Pattern NAME =
      Pattern.compile("(\\w[\\w.+-]{0,63}?)(\\.cl)?", Pattern.CASE_INSENSITIVE);

  private static final List<Variant> PLAIN = List.of(Variant.C2C, Variant.R2R);

  private final List<Path> kernelFiles;
  private final @Nullable Path postFile;
  private final Map<MethodName, UserKernel> kernels = new LinkedHashMap<>();
  private final Map<VariantName, StepAfter> withStep = new LinkedHashMap<>();
  private final Map<String, String> hashes = new TreeMap<>();

  /**
   * Reads the user's files.
   *
   * @throws InputException if one cannot be used
   */
  public Catalog(List<Path> kernelFiles, @Nullable Path postFile) {
    this.kernelFiles = kernelFiles;
    this.postFile = postFile;
    for (Path file : kernelFiles) {
      MethodName name = MethodName.parse(nameOf(file));
      UserKernel kernel =
          new UserKernel(
              String.valueOf(file.getFileName()),
              UserStep.text(file),
              text -> Axis.parse(text).values());
      if (name.reserved() || kernels.put(name, kernel) != null) {
        throw new InputException("%s: there is a method %s already; rename the file", file, name);
      }
      hashes.put(RunRecord.KERNEL + name, Sources.hash(kernel.source()));
    }
    if (postFile != null) {
      UserStep step = UserStep.read(postFile);
      for (Variant variant : PLAIN) {
        VariantName name = VariantName.of(variant, nameOf(postFile));
        if (VariantName.parse(name.label()).builtIn().isPresent()) {
          throw new InputException(
              "%s: there is a variant %s already; rename the file", postFile, name);
        }
        withStep.put(name, new StepAfter(variant, step));
      }
      hashes.put(RunRecord.POST + nameOf(postFile), Sources.hash(step.source()));
    }
  }

  private record StepAfter(Variant variant, UserStep step) {}

  private static String nameOf(Path file) {
    Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
    if (!name.matches()) {
      throw new InputException(
          "%s: its name goes into the tables, so rename it to at most 64 letters, digits and _.+-",
          file);
    }
    return name.group(1);
  }

  /** Reads what {@link #toArguments} wrote. */
  static Catalog fromArguments(List<String> arguments) {
    List<Path> kernels =
        arguments.stream().skip(1).filter(a -> !a.isEmpty()).map(Path::of).toList();
    return new Catalog(kernels, arguments.get(0).isEmpty() ? null : Path.of(arguments.get(0)));
  }

  /** Returns the step's file, or an empty word, and then the kernels' files. */
  List<String> toArguments() {
    return Stream.concat(
            Stream.of(Objects.toString(postFile, "")), kernelFiles.stream().map(Path::toString))
        .toList();
  }

  /** {@return the hash of each file, under its key in a run's record} */
  Map<String, String> hashes() {
    return hashes;
  }

  /** Refuses a device that cannot run the user's files. */
  void requireSuitable(DeviceInfo device) {
    if (device.kind() == DeviceInfo.Kind.JVM && !hashes.isEmpty()) {
      throw new InputException(
          "%s takes OpenCL C, which the device jvm cannot run; choose an OpenCL device ('ols devices' lists them)",
          kernels.isEmpty() ? "--post-file" : "--kernel");
    }
  }

  /**
   * Names the variants of a sweep. A user's step takes the place of the derivative.
   *
   * @param asked those of {@code --variant}, or null for the preset's
   */
  public List<VariantName> variants(@Nullable List<Variant> asked, List<VariantName> preset) {
    if (postFile == null) {
      return asked == null ? preset : asked.stream().map(VariantName::of).toList();
    }
    if (asked != null && !PLAIN.containsAll(asked)) {
      throw new InputException(
          "--post-file takes the place of the derivative in --variant c2c-pp and r2r-pp; use c2c or r2r");
    }
    String step = nameOf(postFile);
    return Objects.requireNonNullElse(asked, PLAIN).stream()
        .map(variant -> VariantName.of(variant, step))
        .toList();
  }

  /** {@return the user's methods, each with the convolution lengths that it takes, if any} */
  public Map<MethodName, List<Integer>> userMethods() {
    Map<MethodName, List<Integer>> methods = new LinkedHashMap<>();
    kernels.forEach((name, kernel) -> methods.put(name, kernel.convLengths()));
    return methods;
  }

  /** Returns whether a point runs any of the user's code. */
  boolean hasUserCode(Point point) {
    return kernels.containsKey(point.method()) || withStep.containsKey(point.of().variant());
  }

  /** Returns the bytes that any method must move: the signal once and each result once. */
  double leastBytes(Case of) {
    Operation operation = operation(of);
    return (double) of.signalLength() * of.channelCount() * operation.signal().bytes()
        + of.outputs() * operation.output().bytes();
  }

  /** Returns why a point cannot run on a device, if it cannot. */
  Optional<String> obstacle(Device device, Point point) {
    UserKernel kernel = kernels.get(point.method());
    Plan plan = plan(point);
    return kernel == null
        ? Rig.obstacle(device, plan, point.of().size())
        : kernel
            .obstacle(device.info(), plan.operation(), point)
            .or(() -> Rig.sizeObstacle(device.info(), plan, point.of().size()));
  }

  /** Builds and checks the kernels of a point, unless its method is the user's. */
  void admit(Device device, Point point) {
    if (!kernels.containsKey(point.method())) {
      device.admit(plan(point));
    }
  }

  /** Sets a point up, ready to run. */
  Trial trial(Rig rig, Point point) {
    UserKernel kernel = kernels.get(point.method());
    Plan plan = plan(point);
    return kernel == null
        ? rig.trial(plan, point.of().size())
        : rig.trial(plan, point.of().size(), new UserMethod(kernel, plan, point)::prepare);
  }

  /** A point that is ready to be timed, and the relative error of its verified samples. */
  record Verified(Trial trial, double relError) {}

  /**
   * Sets a point up and verifies it. Nothing is known of a user's kernel, so more of its result is
   * checked.
   */
  Verified verified(Rig rig, Point point) {
    Trial trial = trial(rig, point);
    try {
      return new Verified(
          trial, kernels.containsKey(point.method()) ? trial.verifyWidely() : trial.verify());
    } catch (RuntimeException e) {
      try (trial) {
        throw e;
      }
    }
  }

  /**
   * A user's kernel has no plan of ours, so it gets a nominal one, whose segments hold a filter.
   */
  private Plan plan(Point point) {
    Operation operation = operation(point.of());
    return kernels.containsKey(point.method())
        ? new Plan(
            operation,
            Method.SHARED,
            (int)
                Math.min(
                    Integer.MAX_VALUE, 2 * (Plan.aligned(operation.history()) + Plan.ALIGNMENT)))
        : new Plan(
            operation, Named.parse(Method.class, point.method().label()), point.convLength());
  }

  private Operation operation(Case of) {
    StepAfter user = withStep.get(of.variant());
    Operation operation =
        user == null
            ? of.operation()
            : user.variant()
                .operation(of.precision(), of.filterLength())
                .withStep(Step.of(user.step()));
    return of.channelCount() > 1 ? operation.with(Feature.CHANNELS) : operation;
  }
}
