package org.overlapsave.internal.plan;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a bank's filters into groups, so that a long filter does not slow the short ones. Filters
 * within an octave of length form a run, and neighbouring runs are joined where one launch for both
 * costs less than two.
 */
public final class Grouping {
  /** Up to this length, a filter's length makes no difference to its cost. */
  private static final int SHORT = 64;

  /** A paired bank keeps its order. With more runs than this, runs of the same size stand in. */
  private static final int MOST_RUNS = 24;

  private final Bank bank;
  private final int[] order;

  /** Where each run starts in {@link #order}, and where the last one ends. */
  private final int[] starts;

  private final Map<List<Integer>, Group> groups = new HashMap<>();
  private @Nullable List<Group> byLength;

  public Grouping(Bank bank) {
    this.bank = bank;
    int count = bank.filters().count();
    IntUnaryOperator octave =
        f ->
            Integer.SIZE
                - Integer.numberOfLeadingZeros(Math.max(SHORT, bank.filters().length(f)) - 2);
    int[] sorted = bank.options().paired() ? IntStream.range(0, count).toArray() : sortedBy(octave);
    int[] changes = changes(sorted, octave);
    this.order = sorted;
    this.starts =
        changes.length <= MOST_RUNS + 1
            ? changes
            : IntStream.rangeClosed(0, MOST_RUNS)
                .map(i -> (int) ((long) i * count / MOST_RUNS))
                .toArray();
  }

  private int[] sortedBy(IntUnaryOperator key) {
    return IntStream.range(0, bank.filters().count())
        .mapToLong(f -> (long) key.applyAsInt(f) << Integer.SIZE | f)
        .sorted()
        .mapToInt(both -> (int) both)
        .toArray();
  }

  private static int[] changes(int[] filters, IntUnaryOperator key) {
    return IntStream.rangeClosed(0, filters.length)
        .filter(
            i ->
                i == 0
                    || i == filters.length
                    || key.applyAsInt(filters[i]) != key.applyAsInt(filters[i - 1]))
        .toArray();
  }

  /** {@return whether there is more than one way to group the filters} */
  public boolean open() {
    return starts.length > 2;
  }

  /** {@return the groups with the least cost in all} */
  public List<Group> cheapest(ToDoubleFunction<Group> cost) {
    int runs = starts.length - 1;
    if (!open()) {
      return List.of(group(0, runs));
    }
    double[] least = new double[runs + 1];
    int[] from = new int[runs + 1];
    for (int end = 1; end <= runs; end++) {
      least[end] = Double.POSITIVE_INFINITY;
      from[end] = end - 1;
      for (int start = 0; start < end; start++) {
        double total = least[start] + cost.applyAsDouble(group(start, end));
        if (total < least[end]) {
          least[end] = total;
          from[end] = start;
        }
      }
    }
    List<Group> chosen = new ArrayList<>();
    for (int end = runs; end > 0; end = from[end]) {
      chosen.add(0, group(from[end], end));
    }
    return chosen;
  }

  /**
   * {@return a group for each length} Where a signal shorter than the filter moves the start of the
   * output, as in mode valid, no padding brings filters of two lengths into line.
   */
  public List<Group> byLength() {
    if (byLength == null) {
      IntUnaryOperator length = bank.filters()::length;
      int[] sorted = bank.options().paired() ? order : sortedBy(length);
      int[] ends = changes(sorted, length);
      byLength =
          IntStream.range(1, ends.length)
              .mapToObj(i -> new Group(bank, slice(sorted, ends[i - 1], ends[i])))
              .toList();
    }
    return byLength;
  }

  private Group group(int firstRun, int endRun) {
    return groups.computeIfAbsent(
        List.of(firstRun, endRun),
        key -> {
          boolean all = firstRun == 0 && endRun == starts.length - 1;
          int[] filters = all ? IntStream.range(0, order.length).toArray() : order;
          return new Group(bank, slice(filters, starts[firstRun], starts[endRun]));
        });
  }

  private static IntBuffer slice(int[] filters, int from, int to) {
    return IntBuffer.wrap(filters).slice(from, to - from);
  }
}
