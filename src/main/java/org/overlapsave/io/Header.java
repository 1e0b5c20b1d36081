package org.overlapsave.io;

import java.nio.channels.FileChannel;
import org.overlapsave.model.InputException;

/**
 * What a binary input says before its samples.
 *
 * @param bytes its size
 * @param hasRows whether there is an axis for the rows, even if there is only one
 */
record Header(long bytes, RowLayout layout, boolean hasRows, Recording recording) {

  /** {@return the layout with the length that so many bytes give, which may be unknown} */
  static RowLayout filling(String name, RowLayout layout, long sampleBytes) {
    if (sampleBytes == RowLayout.UNKNOWN) {
      return layout.withLength(RowLayout.UNKNOWN);
    }
    if (sampleBytes % layout.frameBytes() != 0) {
      throw new InputException(
          "%s is cut off: its %d bytes are not a whole number of %d-byte samples%s",
          name,
          sampleBytes,
          layout.encoding().bytes(),
          layout.rows() > 1 ? " in each of " + layout.rows() + " channels" : "");
    }
    return layout.withLength(sampleBytes / layout.frameBytes());
  }

  SampleFile on(InputFile input, FileChannel channel) {
    SampleStore store =
        new SampleStore(input.name(), channel, Extents.after(bytes), input.apply(layout));
    return SampleFile.of(store, hasRows, recording);
  }
}
