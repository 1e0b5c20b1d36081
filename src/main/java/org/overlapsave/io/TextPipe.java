package org.overlapsave.io;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Optional;
import org.overlapsave.model.Samples;
import org.overlapsave.table.Table;
import org.overlapsave.table.TableRow;

/** Text in a pipe, as the raw doubles that it stands for. Each line is parsed when it has come. */
final class TextPipe extends InputStream {
  private final InputFile input;
  private final TextReader reader;
  private final TextSpool samples;
  private final ByteArrayOutputStream parsed = new ByteArrayOutputStream();
  private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

  private TextPipe(InputFile input, TextReader reader) {
    this.input = input;
    this.reader = reader;
    this.samples = new TextSpool(reader.startsComplex(), (block, index) -> encode(block));
  }

  /** {@return nothing if it takes the whole text to say what the first lines mean} */
  static Optional<TextPipe> open(InputFile input, HeaderStream in, ReadOptions reading)
      throws IOException {
    TextReader.requireText(input, in.start(2));
    if (input.columns() == null && new Table(input.name(), in, reading.comma()).ambiguous()) {
      return Optional.empty();
    }
    TextReader reader = TextReader.open(input, in, reading);
    return reader.settled() ? Optional.of(new TextPipe(input, reader)) : Optional.empty();
  }

  /**
   * {@return a description of the rows, whose samples are not in this channel but still to come}
   */
  SampleFile rows(FileChannel empty) {
    RowLayout layout =
        new RowLayout(samples.encoding(), reader.columnsOfSamples(), RowLayout.UNKNOWN, true);
    return SampleFile.of(new SampleStore(input.name(), empty, layout), false, Recording.UNKNOWN)
        .noting(
            samples.peak,
            InputFile.counted(reader.linesAbove(), "line") + " passed over at the start");
  }

  @Override
  public int read(byte[] into, int offset, int most) {
    return line.available() > 0 || parseLine() ? line.read(into, offset, most) : -1;
  }

  @Override
  public int read() {
    return line.available() > 0 || parseLine() ? line.read() : -1;
  }

  private boolean parseLine() {
    TableRow row = reader.next();
    if (row == null) {
      reader.finish(samples);
      return false;
    }
    if (!reader.add(row, samples)) {
      throw row.error(
          "a complex sample, but the pipe began with real ones; write the first as 1+0i");
    }
    samples.flush();
    line = new ByteArrayInputStream(parsed.toByteArray());
    parsed.reset();
    return true;
  }

  private void encode(Samples block) {
    ByteBuffer bytes = ByteBuffer.allocate(block.length() * block.type().bytes());
    Encoding.of(block.type()).encode(block, bytes);
    parsed.writeBytes(bytes.array());
  }
}
