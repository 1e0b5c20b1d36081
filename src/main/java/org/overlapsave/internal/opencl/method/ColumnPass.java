package org.overlapsave.internal.opencl.method;

import java.util.ArrayList;
import java.util.List;
import org.overlapsave.internal.opencl.runtime.Build;
import org.overlapsave.internal.opencl.runtime.Commands;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.Precision;

/** A pass of a split transform, over columns of 2^bits values that are 2^low apart. */
public record ColumnPass(int low, int bits) {
  private static final int GROUP_SIZE = 64;

  /**
   * {@return the fewest passes from a length down to its rows, in the forward transform's order}
   */
  public static List<ColumnPass> between(int length, int rowLength, int mostBits) {
    List<ColumnPass> passes = new ArrayList<>();
    for (int top = Build.log2(length), bottom = Build.log2(rowLength); top > bottom; ) {
      int bits = (int) Tile.evenShare(top - bottom, mostBits);
      top -= bits;
      passes.add(new ColumnPass(top, bits));
    }
    return List.copyOf(passes);
  }

  public Build build(String kernel, Precision precision) {
    return Build.of(kernel, precision).with("LOG_E", bits);
  }

  /** {@return the kernel that does this pass on a buffer in place} */
  Build inPlace(Precision precision, boolean forward) {
    return build("split_columns", precision).with("FORWARD", forward);
  }

  /** Launches a kernel over every column of {@code values} values. */
  public void launch(Commands commands, Build build, long values, List<Object> arguments) {
    commands.launch(build, (values >> bits) / GROUP_SIZE, GROUP_SIZE, arguments);
  }
}
