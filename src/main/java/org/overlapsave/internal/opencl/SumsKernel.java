package org.overlapsave.internal.opencl;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.overlapsave.internal.device.Harmonics;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Scratch;
import org.overlapsave.internal.device.Sums;
import org.overlapsave.internal.opencl.method.Workbench;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Calls;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.Precision;

/** Owns what a queue needs to launch sums.cl, which explains the parameters. */
final class SumsKernel implements AutoCloseable {
  private static final int GROUP = 64;
  private static final int ITEMS = 8;

  /** A hit is held against no more cells than this, since wider peaks would gain little more. */
  private static final int MOST_CELLS = 256;

  private static final Map<List<Object>, Build> BUILDS = new ConcurrentHashMap<>();

  private final Workbench bench;
  private final long scratchLimit;
  private final Scratch<Memory> table;

  SumsKernel(Workbench bench, long scratchLimit) {
    this.bench = bench;
    this.scratchLimit = scratchLimit;
    this.table = Scratch.on(bench.device());
  }

  static Build build(Harmonics harmonics, Precision precision) {
    return BUILDS.computeIfAbsent(
        List.of(harmonics.counts(), precision),
        key ->
            Build.of("sums", precision)
                .with("GROUP", GROUP)
                .with("ITEMS", ITEMS)
                .with("SUMS", harmonics.counts().size())
                .with("PIECES", harmonics.fractions().size())
                .after(macros(harmonics)));
  }

  private static String macros(Harmonics harmonics) {
    StringBuilder text = new StringBuilder("#define EACH_PIECE(DO)");
    List<Harmonics.Fraction> fractions = harmonics.fractions();
    for (int i = 0; i < fractions.size(); i++) {
      text.append(
          " DO("
              + i
              + ", "
              + fractions.get(i).numerator()
              + ", "
              + fractions.get(i).denominator()
              + ")");
    }
    text.append("\n#define EACH_SUM(DO)");
    int[][] places = harmonics.places();
    for (int i = 0; i < places.length; i++) {
      text.append(
          IntStream.of(places[i])
              .mapToObj(place -> "terms[" + place + "]")
              .collect(Collectors.joining(" + ", " DO(" + i + ", ", ")")));
    }
    return text.append('\n').toString();
  }

  /** Queues the listing of some sums. {@code output} is the list and the thresholds. */
  void launch(Sums sums, List<Object> output) {
    Tile tile = sums.tile();
    int count = (int) tile.count();
    long span = 2L * sums.width() + 2;
    int cell = (int) Math.max(1, Math.min(ITEMS, span / 3));
    int cells = (int) Plan.ceilDiv(count, cell);
    long tracks =
        (long) sums.harmonics().counts().size()
            * tile.channels()
            * (sums.acrossRows() ? 1 : tile.rows());
    long keyBytes = tracks * cells * Integer.BYTES;
    boolean thins = sums.width() > 0 && keyBytes <= scratchLimit;
    Memory pieces = upload(sums);
    Memory keys = thins ? bench.scratch(keyBytes) : pieces;
    int[] shape = {
      tile.channels(),
      tile.rows(),
      count,
      tile.row(),
      sums.filters(),
      sums.shifts(),
      sums.filterStep(),
      cell,
      cells,
      thins ? (int) Math.min(MOST_CELLS, span / cell) : 0,
      sums.acrossRows() ? 1 : 0
    };
    Build build = build(sums.harmonics(), sums.precision());
    BiConsumer<Integer, Long> pass =
        (measures, groups) -> {
          List<Object> arguments =
              new ArrayList<>(
                  List.of(sums.pieces().get(0).memory(), pieces, shape, measures, keys));
          arguments.addAll(output);
          bench
              .commands()
              .launch(
                  build,
                  new long[] {(long) tile.channels() * tile.rows(), groups},
                  new int[] {GROUP, 1},
                  arguments);
        };
    if (thins) {
      bench.commands().fill(keys, keyBytes, 0);
      pass.accept(1, Plan.ceilDiv(cells, GROUP * ITEMS));
    }
    pass.accept(0, Plan.ceilDiv(count, GROUP * ITEMS));
  }

  private Memory upload(Sums sums) {
    Tile tile = sums.tile();
    List<Harmonics.Fraction> fractions = sums.harmonics().fractions();
    ByteBuffer bytes = Calls.direct(fractions.size() * 2 * Long.BYTES);
    for (int i = 0; i < fractions.size(); i++) {
      Harmonics.Fraction fraction = fractions.get(i);
      long first = fraction.of(tile.position());
      Plane corner =
          sums.pieces().get(i).from(tile.channel() * sums.filters() * sums.shifts(), first);
      long rest =
          2 * (tile.position() * fraction.numerator() - first * fraction.denominator())
              + fraction.denominator();
      bytes.putLong(corner.offset()).putInt(Math.toIntExact(corner.pitch())).putInt((int) rest);
    }
    Memory memory = table.atLeast(bytes.capacity());
    bench.commands().transfers().write(bytes.flip(), memory, 0);
    return memory;
  }

  @Override
  public void close() {
    table.close();
  }
}
