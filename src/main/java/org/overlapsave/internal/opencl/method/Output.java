package org.overlapsave.internal.opencl.method;

import java.util.List;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Span;
import org.overlapsave.internal.plan.Tile;

/** Where a launch's results go: the values for a kernel's {@code OUTPUT} parameters. */
public sealed interface Output {
  List<Object> arguments();

  /** {@return the output for a part of the span that this is for} */
  Output part(Tile tile);

  /** See lib/store.cl. */
  record Stored(Plane plane, int channelRows, boolean scattered) implements Output {
    @Override
    public List<Object> arguments() {
      return List.of(plane.memory(), plane.offset(), plane.pitch(), channelRows * plane.pitch());
    }

    @Override
    public Output part(Tile tile) {
      int row = tile.channel() * channelRows + (scattered ? 0 : tile.row());
      return new Stored(plane.from(row, tile.position()), channelRows, scattered);
    }
  }

  /**
   * See lib/hits.cl.
   *
   * @param whole the span that the list and the thresholds are for
   * @param tile the part of it that is launched
   */
  record Detected(Memory list, Memory thresholds, Span whole, Tile tile) implements Output {
    /** {@return the index of the threshold for the launch's first filter} */
    public int firstThreshold() {
      return tile.channel() * whole.filterStep() + tile.row();
    }

    @Override
    public List<Object> arguments() {
      int row = tile.channel() * whole.filters() + tile.row();
      return List.of(
          list, thresholds, firstThreshold(), row, whole.filters(), (int) tile.position());
    }

    @Override
    public Output part(Tile part) {
      return new Detected(list, thresholds, whole, tile.within(part));
    }
  }
}
