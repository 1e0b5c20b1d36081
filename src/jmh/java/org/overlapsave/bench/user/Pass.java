package org.overlapsave.bench.user;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.overlapsave.internal.opencl.runtime.Sources;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.InputException;

/**
 * One kernel of a user's file, and its launch.
 *
 * @param extras the names of its parameters after those that every kernel has
 * @param global the work-items in each dimension, before rounding up to the work-group
 * @param local the work-group in the first dimensions
 */
record Pass(String name, List<String> extras, List<Formula.Term> global, List<Formula.Term> local) {
  static final String CONVOLVE = "convolve";
  static final String PREPARE = "prepare";

  static final String FILTER_COUNT = "filter_count";
  static final String CHANNEL_COUNT = "channel_count";
  static final String SCRATCH = "scratch";

  private static final List<String> EXTRAS = List.of(FILTER_COUNT, CHANNEL_COUNT, SCRATCH);
  private static final int DIMENSIONS = 3;

  /** A parameter's name is its last word. */
  private static final Pattern NAME = Pattern.compile("(\\w+)\\W*$");

  /** Returns a kernel's parameters, if the code, which has no comments, defines it. */
  static Optional<String> parameters(String code, String name) {
    Matcher head = Pattern.compile("\\bvoid\\s+" + name + "\\s*\\(([^)]*)\\)").matcher(code);
    return head.find() ? Optional.of(head.group(1)) : Optional.empty();
  }

  /** Finds a kernel and its settings. Those of convolve have no name before their key. */
  static Pass read(String file, String code, String name, SettingLines settings) {
    boolean prepare = name.equals(PREPARE);
    String usual =
        prepare
            ? "global const sample *taps, int tap_count, global TYPE *prepared"
            : "global const sample *signal, int length, global const sample *taps, int tap_count, int past, global sample *out, long pitch";
    int count = usual.split(",", -1).length;
    List<String> names =
        Stream.of(parameters(code, name).orElse("").split(",", -1))
            .map(NAME::matcher)
            .map(word -> word.find() ? word.group(1) : "")
            .toList();
    if (names.size() < count || !EXTRAS.containsAll(names.subList(count, names.size()))) {
      throw new InputException(
          "%s must define 'kernel void %s(%s)'; any further parameters are among %s",
          file, name, usual, String.join(", ", EXTRAS));
    }
    if (Sources.read(name + ".cl").isPresent()) {
      throw new InputException("%s: one of our kernels is named %s; rename yours", file, name);
    }
    String prefix = name.equals(CONVOLVE) ? "" : name + " ";
    String items = prepare ? "tap_count, filter_count" : "length, filter_count, channel_count";
    return new Pass(
        name,
        names.subList(count, names.size()),
        settings.formulas(prefix + "global", DIMENSIONS, items),
        settings.formulas(prefix + "local", DIMENSIONS, "256"));
  }

  int[] groupSize(Map<String, Long> sizes) {
    return IntStream.range(0, Math.max(global.size(), local.size()))
        .map(i -> Math.toIntExact(positive(local, i, sizes)))
        .toArray();
  }

  long[] groups(Map<String, Long> sizes) {
    int[] group = groupSize(sizes);
    return IntStream.range(0, group.length)
        .mapToLong(i -> Plan.ceilDiv(positive(global, i, sizes), group[i]))
        .toArray();
  }

  private long positive(List<Formula.Term> terms, int dimension, Map<String, Long> sizes) {
    long value = dimension < terms.size() ? terms.get(dimension).applyAsLong(sizes) : 1;
    if (value < 1) {
      throw new ArithmeticException("the launch of " + name + " has a size of " + value);
    }
    return value;
  }
}
