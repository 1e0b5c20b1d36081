package org.overlapsave.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;
import org.overlapsave.model.OutputSink;
import org.overlapsave.model.SampleType;
import org.overlapsave.table.WholeFile;

/**
 * A file of samples that appears whole or not at all. Open it first: a bad name fails early.
 *
 * <p>Rows go straight to their place where they can. Otherwise they pass through a spool: text that
 * does not come in its order, frames that come in no order, and rows whose length is not yet known.
 */
public final class OutputFile implements Closeable {
  /** A number in text takes at least as much as {@code 0.0} and what follows it. */
  private static final int LEAST_NUMBER_BYTES = 4;

  /** Gives all rows to a sink, together and in the order of time. */
  @FunctionalInterface
  public interface FrameProducer {
    void produce(FrameSink sink) throws IOException;
  }

  private final String name;
  private final OutputStyle style;
  private final Meter meter;
  private final Path scratch;
  private final WholeFile whole;
  private final @Nullable WholeFile metadata;

  public OutputFile(Path file, OutputStyle style, Meter meter) throws IOException {
    if (style.format() == Format.NPZ) {
      throw new InputException("%s: .npz is only read; write .npy", file);
    }
    List<Path> files = files(file, style.format());
    this.name = file.equals(WholeFile.STANDARD) ? "standard output" : file.toString();
    this.style = style;
    this.meter = meter;
    this.scratch = Places.scratch(file);
    this.whole = WholeFile.create(files.get(files.size() - 1));
    try {
      this.metadata = files.size() > 1 ? WholeFile.create(files.get(0)) : null;
    } catch (IOException | RuntimeException e) {
      whole.close();
      throw e;
    }
    if (style.format().text()) {
      TextWriter.rehearse(style);
    }
  }

  /** {@return the files that an output of this name writes} */
  public static List<Path> files(Path file, Format format) {
    return format.sigmf() ? Sigmf.files(file) : List.of(file);
  }

  public String name() {
    return name;
  }

  /** {@return whether it can only be written in order, as a pipe can} */
  public boolean sequential() {
    return whole.sequential();
  }

  public boolean interleaves() {
    return style.interleave();
  }

  /** Stores what {@code producer} gives to its sink, in any order. The length must be known. */
  public void fill(OutputShape shape, Consumer<OutputSink> producer) throws IOException {
    RowLayout layout = style.layout(name, shape);
    boolean spooled = style.format().text() || layout.interleaved() || sequential();
    RowLayout planar =
        new RowLayout(Encoding.of(shape.type()), layout.rows(), layout.length(), false);
    requireRoom(layout, spooled ? planar.encoding().bytes() : 0);
    SampleStore target = begin(shape, layout);
    if (!spooled) {
      produce(target, producer);
      return;
    }
    try (FileChannel spool = SampleStore.spool(scratch)) {
      SampleStore store = new SampleStore(name, spool, planar);
      produce(store, producer);
      unspool(store, shape.type(), target);
    }
  }

  /**
   * Stores rows that come together and in order.
   *
   * @param live whether they come from a pipe, which cannot be read again and may end early or
   *     never. The file then takes its name with the first samples, and is valid after each block.
   */
  public void stream(OutputShape shape, boolean live, FrameProducer producer) throws IOException {
    RowLayout promised = style.layout(name, shape);
    RowLayout layout = live && !sequential() ? promised.withLength(RowLayout.UNKNOWN) : promised;
    if (layout.length() == RowLayout.UNKNOWN && sequential() && style.format() == Format.NPY) {
      throw new InputException(
          "an NPY header holds the length, which is not known before the signal's pipe ends; write a file, or raw samples");
    }
    boolean inPlace = layout.inTimeOrder() || (!live && !style.format().text() && !sequential());
    requireRoom(promised, inPlace ? 0 : shape.type().bytes());
    SampleStore target = begin(shape, layout);
    if (inPlace) {
      FrameSink sink = layout.inTimeOrder() ? inOrder(layout) : target.sink();
      run(producer, sink, shape, live && !sequential() ? target : null);
      return;
    }
    try (FileChannel spool = SampleStore.spool(scratch)) {
      SampleStore frames =
          new SampleStore(
              name,
              spool,
              new RowLayout(Encoding.of(shape.type()), layout.rows(), RowLayout.UNKNOWN, true));
      long length = run(producer, frames.sink(), shape, null);
      target = target.as(layout.withLength(length));
      if (!sequential()) {
        target.write(style.header(name, shape, target.layout()), 0);
      }
      unspool(frames.as(frames.layout().withLength(length)), shape.type(), target);
    }
  }

  /** Gives the filled file its name. */
  public void commit() throws IOException {
    try {
      whole.commit();
      if (metadata != null) {
        metadata.commit();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Writes the header, and returns the place of the samples. */
  private SampleStore begin(OutputShape shape, RowLayout layout) throws IOException {
    ByteBuffer header = style.header(name, shape, layout);
    try {
      whole.append(header);
      if (metadata != null) {
        metadata.append(Sigmf.metadata(layout, shape.recording()));
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return new SampleStore(name, whole.channel(), Extents.after(header.limit()), layout);
  }

  private void produce(SampleStore store, Consumer<OutputSink> producer) {
    long rowLength = store.layout().length();
    LongConsumer progress = meter.stage("Computing", store.layout().samples());
    ShortRuns runs = new ShortRuns(store);
    producer.accept(
        (row, position, samples) -> {
          style.requireRange(name, row, position, samples);
          runs.write(row * rowLength + position, samples);
          progress.accept(samples.length());
        });
    runs.flush();
  }

  /** {@return the length of the rows} A growing file gets a true header after each block. */
  private long run(
      FrameProducer producer, FrameSink sink, OutputShape shape, @Nullable SampleStore growing)
      throws IOException {
    long[] length = {0};
    producer.produce(
        (rows, count) -> {
          for (int row = 0; row < rows.size(); row++) {
            style.requireRange(name, row, length[0], rows.get(row).slice(0, count));
          }
          length[0] += count;
          ByteBuffer header =
              growing == null
                  ? null
                  : style.header(name, shape, growing.layout().withLength(length[0]));
          try {
            sink.write(rows, count);
            if (growing != null && header != null) {
              growing.write(header, 0);
              publish();
            }
          } catch (IOException e) {
            throw failure(e);
          }
        });
    return length[0];
  }

  private void publish() throws IOException {
    whole.publish();
    if (metadata != null) {
      metadata.publish();
    }
  }

  private void unspool(SampleStore spool, SampleType type, SampleStore target) throws IOException {
    RowLayout layout = target.layout();
    try {
      if (layout.inTimeOrder()) {
        spool.copyTo(inOrder(layout), type, meter.stage("Writing", layout.samples()));
      } else if (!style.format().text() && !sequential()) {
        spool.copyTo(target.sink(), type, meter.stage("Writing", layout.samples()));
      } else if (spool.layout().interleaved()) {
        try (FileChannel second = SampleStore.spool(scratch)) {
          SampleStore planar =
              new SampleStore(
                  name,
                  second,
                  new RowLayout(Encoding.of(type), layout.rows(), layout.length(), false));
          spool.copyTo(planar.sink(), type, amount -> {});
          rowByRow(planar, type, layout);
        }
      } else {
        rowByRow(spool, type, layout);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private void rowByRow(SampleStore planar, SampleType type, RowLayout layout) throws IOException {
    planar
        .as(RowLayout.single(planar.layout().encoding(), layout.samples()))
        .copyTo(inOrder(layout), type, meter.stage("Writing", layout.samples()));
  }

  /** {@return a sink that appends each block, with its rows interleaved, and flushes it} */
  private FrameSink inOrder(RowLayout layout) {
    SampleWriter writer =
        style.format().text()
            ? new TextWriter(whole, style, layout)
            : new BinaryWriter(whole, layout.encoding());
    return (rows, count) -> {
      Frames.write(rows, count, (frames, at) -> writer.write(frames));
      writer.flush();
    };
  }

  private void requireRoom(RowLayout layout, int spooledBytes) {
    int stored =
        style.format().text()
            ? LEAST_NUMBER_BYTES * (layout.encoding().complex() ? 2 : 1)
            : layout.encoding().bytes();
    Places.requireRoom(
        name,
        scratch,
        (double) layout.length() * layout.rows() * (spooledBytes + (whole.regular() ? stored : 0)));
  }

  private IOException failure(IOException e) {
    return whole.isPipe()
        ? new ReaderGoneException(e)
        : new IOException("cannot write " + name + ": " + e.getMessage(), e);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(whole, metadata);
  }
}
