package org.overlapsave.bench.user;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Step;
import org.overlapsave.internal.plan.UserStep;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Post;
import org.overlapsave.sweep.Case;
import org.overlapsave.sweep.Point;

/** A user's file of OpenCL C that is a method of a sweep. docs/your-code.md describes it. */
public final class UserKernel {
  /** What the file's formulas may name. */
  static final List<String> SIZES =
      List.of(
          "length",
          "tap_count",
          Pass.FILTER_COUNT,
          Pass.CHANNEL_COUNT,
          "sample_bytes",
          "CONV_LENGTH");

  private static final Pattern FINISH = Pattern.compile("\\bfinish\\s*\\(");

  private final String file;
  private final String source;
  private final List<Pass> passes = new ArrayList<>();
  private final @Nullable Pass prepare;
  private final Formula.Term requirement;
  private final Formula.Term scratchBytes;
  private final Formula.Term preparedBytes;
  private final List<Integer> convLengths;
  private final boolean finishes;
  private final int reach;

  /**
   * Reads a file's settings and the heads of its kernels.
   *
   * @param lengths reads a list of convolution lengths
   * @throws InputException if they are not as they must be
   */
  public UserKernel(String file, String source, Function<String, List<Integer>> lengths) {
    this.file = file;
    this.source = source;
    String code = UserStep.withoutComments(source);
    SettingLines settings = new SettingLines(file, source);
    for (String name : settings.get("passes", UserKernel::names).orElse(List.of(Pass.CONVOLVE))) {
      passes.add(Pass.read(file, code, name, settings));
    }
    prepare =
        Pass.parameters(code, Pass.PREPARE).isPresent()
            ? Pass.read(file, code, Pass.PREPARE, settings)
            : null;
    requirement = settings.formulas("requires", 1, "1").get(0);
    scratchBytes = settings.formulas("scratch", 1, "0").get(0);
    preparedBytes =
        settings.formulas("prepared", 1, "tap_count * filter_count * sample_bytes").get(0);
    convLengths = settings.get("conv-lengths", lengths).orElse(List.of());
    finishes = FINISH.matcher(code).find();
    reach = settings.get("reach", UserKernel::zeroOrOne).orElse(0);
    if (settings.get("scratch", text -> text).isEmpty()
        && everyPass().anyMatch(pass -> pass.extras().contains(Pass.SCRATCH))) {
      throw new InputException(
          "%s takes scratch memory; give its size in a line '// scratch: BYTES'", file);
    }
  }

  private static List<String> names(String text) {
    List<String> names = List.of(text.split("\\s*,\\s*", -1));
    if (!names.stream().allMatch(name -> name.matches("\\w+") && !name.equals(Pass.PREPARE))) {
      throw new InputException("it takes the names of the kernels to time, with commas between");
    }
    return names;
  }

  private static int zeroOrOne(String text) {
    if (!text.matches("[01]")) {
      throw new InputException("it takes 0 or 1");
    }
    return Integer.parseInt(text);
  }

  /** {@return the convolution lengths that it asks for, which are none if it takes none} */
  public List<Integer> convLengths() {
    return convLengths;
  }

  public String source() {
    return source;
  }

  /** {@return why it cannot compute a point, if it cannot} */
  public Optional<String> obstacle(DeviceInfo device, Operation operation, Point point) {
    Step step = operation.step();
    if (!finishes && !step.equals(Step.of(Post.VALUE))) {
      return Optional.of(file + " does not call finish(), so it cannot apply a step");
    } else if (step.reach() > reach) {
      return Optional.of(
          "the step needs a sample's neighbours, and " + file + " lacks '// reach: 1'");
    } else if (point.of().channelCount() > 1
        && passes.stream().noneMatch(pass -> pass.extras().contains(Pass.CHANNEL_COUNT))) {
      return Optional.of(file + " has no parameter channel_count, so it takes one channel");
    }
    try {
      return sizeObstacle(device, sizes(operation, point));
    } catch (ArithmeticException e) {
      return Optional.of("a formula in " + file + " fails at these sizes: " + e.getMessage());
    }
  }

  private Optional<String> sizeObstacle(DeviceInfo device, Map<String, Long> sizes) {
    if (requirement.applyAsLong(sizes) == 0) {
      return Optional.of("the line '// requires:' in " + file + " rules it out");
    }
    // A launch whose formulas fail is found here, before a worker meets it.
    everyPass().forEach(pass -> pass.groups(sizes));
    long bytes = Math.max(scratchBytes(sizes), preparedBytes(sizes));
    return bytes <= device.largestBufferBytes()
        ? Optional.empty()
        : Optional.of(
            file
                + " asks for "
                + bytes
                + " bytes in one buffer; "
                + device.name()
                + " has "
                + device.largestBufferBytes());
  }

  /** Returns the values of {@link #SIZES}. */
  static Map<String, Long> sizes(Operation operation, Point point) {
    Case of = point.of();
    long[] values = {
      of.signalLength(),
      of.filterLength(),
      of.filterCount(),
      of.channelCount(),
      operation.signal().bytes(),
      point.convLength()
    };
    return IntStream.range(0, values.length)
        .boxed()
        .collect(Collectors.toMap(SIZES::get, i -> values[i]));
  }

  String file() {
    return file;
  }

  /** Returns the kernels that are timed, in their order. */
  List<Pass> passes() {
    return passes;
  }

  Optional<Pass> prepare() {
    return Optional.ofNullable(prepare);
  }

  Stream<Pass> everyPass() {
    return Stream.concat(prepare().stream(), passes.stream());
  }

  /** OpenCL has no empty buffers. */
  long scratchBytes(Map<String, Long> sizes) {
    return Math.max(1, scratchBytes.applyAsLong(sizes));
  }

  long preparedBytes(Map<String, Long> sizes) {
    return Math.max(1, preparedBytes.applyAsLong(sizes));
  }
}
