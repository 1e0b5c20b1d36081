package org.overlapsave.internal.run;

import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.host.InPlaceRows;
import org.overlapsave.internal.host.ThreadArrays;
import org.overlapsave.internal.scale.Loudness;
import org.overlapsave.internal.scale.RangeCheck;
import org.overlapsave.internal.scale.Scan;
import org.overlapsave.model.ChannelSource;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.model.SignalSource;

/** A job's input: channels of one length, wherever they are. */
public sealed interface Signal {
  SampleType type();

  int channels();

  long length();

  /** Shows a short stretch of a channel, until the thread asks again. Threads call it at once. */
  @FunctionalInterface
  interface View {
    Samples at(int channel, long position, int count);
  }

  /**
   * On the host.
   *
   * @param pinned its memory, if the device can read it where it lies
   * @param stream the stream that it is the latest state of, if any: samples that were sent for an
   *     earlier state are still right
   */
  record Host(
      SampleType type,
      int channels,
      long length,
      View view,
      @Nullable PinnedRows pinned,
      @Nullable Object stream)
      implements Signal {
    /** {@return the loudness of a stretch, which must be finite} */
    Loudness scan(Samples stretch, int channel, long position) {
      return Scan.loudness(stretch, channels == 1 ? -1 : channel, position);
    }

    /** {@return the same samples, as another view shows them} */
    Host through(View other) {
      return new Host(type, channels, length, other, null, stream);
    }

    /** {@return the same samples, rounded to a narrower type that must hold them} */
    Host narrowed(SampleType narrow, RangeCheck range) {
      ThreadArrays arrays = new ThreadArrays();
      View rounded =
          (channel, position, count) -> {
            Samples wide = view.at(channel, position, count);
            range.narrowed(channel, scan(wide, channel, position).most());
            Samples block = arrays.borrow(narrow, count);
            wide.copyTo(block);
            return block;
          };
      return new Host(narrow, channels, length, rounded, null, stream);
    }
  }

  /** On the device, with a row for each channel, and known to be finite. */
  record Resident(Plane plane, int channels, long length, Loudness loudness) implements Signal {
    @Override
    public SampleType type() {
      return plane.type();
    }
  }

  /** {@code channels} have one type and length, and quick access by index. */
  static Host of(List<Samples> channels) {
    Samples first = channels.get(0);
    View view = (channel, position, count) -> channels.get(channel).slice((int) position, count);
    return new Host(first.type(), channels.size(), first.length(), view, null, null);
  }

  static Host of(PinnedRows rows, int channels) {
    View view = (channel, position, count) -> rows.row(channel).slice((int) position, count);
    return new Host(rows.type(), channels, rows.length(), view, rows, null);
  }

  /** The source fills arrays, never native memory, so nothing that it keeps can dangle. */
  static Host of(SignalSource source, Executor callbacks) {
    SampleType type = source.type();
    if (source instanceof InPlaceRows rows) {
      return new Host(type, rows.channels(), rows.length(), rows::at, null, null);
    }
    ThreadArrays arrays = new ThreadArrays();
    ChannelSource several = source instanceof ChannelSource each ? each : null;
    View view =
        (channel, position, count) -> {
          Samples block = arrays.borrow(type, count);
          callbacks.execute(
              several == null
                  ? () -> source.read(position, block)
                  : () -> several.read(channel, position, block));
          return block;
        };
    return new Host(
        type, several == null ? 1 : several.channels(), source.length(), view, null, null);
  }
}
