package org.overlapsave.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.overlapsave.model.InputException;
import org.overlapsave.model.OutputSink;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.table.WholeFile;

/** A file of samples that appears whole or not at all. Open it first: a bad name fails early. */
public final class OutputFile implements Closeable {
  /** How text is laid out. A line always holds one sample. */
  public enum Lines {
    /** Nothing but samples, as in the original's input. */
    BARE,
    /** An empty line between rows. */
    SPACED,
    /** Spaced, and each sample follows its row and its index, as in the original's output. */
    NUMBERED
  }

  /** A number in text takes at least as much as {@code 0.0} and what follows it. */
  private static final int LEAST_NUMBER_BYTES = 4;

  private final Path file;
  private final Format format;
  private final Lines lines;
  private final Meter meter;
  private final WholeFile whole;

  public OutputFile(Path file, Format format, Lines lines, Meter meter) throws IOException {
    this.file = file;
    this.format = format;
    this.lines = lines;
    this.meter = meter;
    this.whole = WholeFile.create(file);
    if (format.text()) {
      TextWriter.rehearse(format.separator(), lines);
    }
  }

  /**
   * Stores what {@code producer} gives to its sink.
   *
   * @param shape the length of one row, or the number of rows and their length
   */
  public void fill(SampleType type, List<Long> shape, Consumer<OutputSink> producer)
      throws IOException {
    Path folder = Places.scratch(file);
    ByteBuffer header = format == Format.NPY ? Npy.header(type, shape) : ByteBuffer.allocate(0);
    Layout layout = Layout.plain(header.limit(), storedType(type), shape);
    int bytes = layout.element().bytes + (format.text() ? LEAST_NUMBER_BYTES * type.parts() : 0);
    Places.requireRoom(
        file, folder, shape.stream().mapToDouble(n -> n).reduce(bytes, (a, b) -> a * b));
    if (!format.text()) {
      Store store = new Store(file, whole.channel(), layout, false);
      store.write(header, 0);
      produce(store, producer);
      return;
    }
    try (FileChannel spool = Store.spool(folder)) {
      Store store = new Store(file, spool, layout, false);
      produce(store, producer);
      new TextWriter(layout.rowLength(), format.separator(), lines)
          .write(store, whole.channel(), meter.stage("Writing", layout.samples()));
    } catch (IOException e) {
      throw new IOException("cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  /** Gives the filled file its name. */
  public void commit() throws IOException {
    whole.commit();
  }

  private void produce(Store store, Consumer<OutputSink> producer) {
    long rowLength = store.layout().rowLength();
    LongConsumer progress = meter.stage("Computing", store.layout().samples());
    producer.accept(
        (filter, position, samples) -> {
          store.write(filter * rowLength + position, samples);
          progress.accept(samples.length());
        });
  }

  /** A raw file may be wider than the result, but never narrower. */
  private SampleType storedType(SampleType result) {
    SampleType stored = format.raw().orElse(result);
    boolean rounds =
        stored.precision() == Precision.SINGLE && result.precision() != Precision.SINGLE;
    if (rounds || (result.complex() && !stored.complex())) {
      throw new InputException(
          "%s cannot hold the result, which is %s in %s precision; name it .%s or .npy%s",
          file,
          result.complex() ? "complex" : "real",
          result.precision().label(),
          result.label(),
          rounds ? ", or give --precision single" : "");
    }
    return stored;
  }

  @Override
  public void close() throws IOException {
    whole.close();
  }
}
