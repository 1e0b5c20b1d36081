package org.overlapsave.io;

import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;
import org.overlapsave.model.SampleType;
import org.overlapsave.table.WholeFile;

/**
 * An input that is open: it hands the file to its format's reader, and owns what that needs.
 *
 * <p>A signal in a pipe stays there if its samples come in the order of time. Any other pipe is
 * first copied to a spool.
 */
final class OpenInput implements Closeable {
  /** With up to so many interleaved rows, a pass for each costs less than a copy in row order. */
  private static final int FEW_ROWS = 3;

  private final InputFile input;
  private final ReadOptions reading;
  private final List<Closeable> owned = new ArrayList<>();
  private final List<Path> opened = new ArrayList<>();
  private @Nullable InputStream pipe;

  OpenInput(InputFile input, ReadOptions reading) {
    this.input = input;
    this.reading = reading;
  }

  /** Reads as much as it takes to know the rows. */
  SampleFile read() throws IOException {
    Format format = input.kind();
    if (input.columns() != null && !format.text()) {
      throw new InputException(
          "%s goes with text, which %s is not", input.purpose().columnsOption, input.name());
    }
    if (input.axis() != null && format != Format.NPY) {
      throw new InputException(
          "--channel-axis goes with an .npy array, which %s is not", input.name());
    }
    SampleFile file =
        format.sigmf()
            ? SigmfReader.read(input, this)
            : isPipe(input.path()) ? readPipe(format) : readFile(format, open(input.path()));
    if (file.lengths().getMin() == 0) {
      throw new InputException("%s is empty: it has no samples", input.name());
    }
    return file;
  }

  /** {@return the samples that are still to come, if the signal stays in its pipe} */
  @Nullable InputStream pipe() {
    return pipe;
  }

  FileChannel open(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new InputException(
          Files.exists(file) ? "%s is not a file that can be read" : "%s does not exist", file);
    }
    opened.add(file);
    return own(FileChannel.open(file));
  }

  List<Path> opened() {
    return opened;
  }

  FileChannel spool() throws IOException {
    return own(SampleStore.spool(reading.scratch()));
  }

  /** {@return the same rows where each can be read alone at little cost} */
  SampleFile inRowOrder(SampleFile file, SampleType type) throws IOException {
    RowLayout layout = file.store().layout();
    RowLayout turned = new RowLayout(Encoding.of(type), layout.rows(), layout.length(), false);
    if (!layout.interleaved()
        || layout.rows() <= FEW_ROWS
        || !Places.hasRoom(reading.scratch(), (double) turned.bytes())) {
      return file;
    }
    SampleStore copy = new SampleStore(input.name(), spool(), turned);
    file.store().copyTo(copy.sink(), type, reading.meter().stage("Reading", layout.samples()));
    return file.with(copy);
  }

  private static boolean isPipe(Path file) {
    return file.equals(WholeFile.STANDARD)
        || (Files.isReadable(file) && !Files.isRegularFile(file) && !Files.isDirectory(file));
  }

  private SampleFile readFile(Format format, FileChannel channel) throws IOException {
    if (channel.size() == 0) {
      throw new InputException("%s is empty", input.name());
    }
    HeaderStream in = new HeaderStream(Channels.newInputStream(channel.position(0)));
    if (format == Format.NPZ) {
      return Npz.read(input, spool(), reading);
    }
    if (format.text()) {
      TextReader.requireText(input, in.start(1 << 12));
      return TextReader.read(input, channel, spool(), reading);
    }
    if (format.raw().isPresent() && input.format() == null) {
      Magic.refuse(input.name(), in.start(Magic.BYTES));
    }
    return header(format, in, channel.size()).on(input, channel);
  }

  private SampleFile readPipe(Format format) throws IOException {
    if (format == Format.NPZ) {
      throw new InputException("%s: an .npz archive must be a file, not a pipe", input.name());
    }
    HeaderStream in =
        new HeaderStream(
            input.path().equals(WholeFile.STANDARD)
                ? new FileInputStream(FileDescriptor.in)
                : own(new FileInputStream(input.path().toFile())));
    FileChannel copy = spool();
    if (input.isSignal() && format.text()) {
      TextPipe text = TextPipe.open(input, in, reading).orElse(null);
      if (text != null) {
        in.endHeader();
        pipe = text;
        return text.rows(copy);
      }
    } else if (input.isSignal()) {
      Header header = header(format, in, RowLayout.UNKNOWN);
      if (header.layout().inTimeOrder()) {
        in.endHeader();
        pipe = in;
        return header.on(input, copy);
      }
    }
    InputStream all = in.fromStart();
    in.endHeader();
    all.transferTo(Channels.newOutputStream(copy));
    return readFile(format, copy);
  }

  /** Reads up to the first sample. The size is the file's, or unknown in a pipe. */
  private Header header(Format format, HeaderStream in, long size) throws IOException {
    return switch (format) {
      case NPY -> Npy.read(input.name(), in, size, reading).rows(input);
      case WAV -> Wav.read(input, in, size);
      default -> rawHeader(Encoding.of(format.raw().orElseThrow()), size);
    };
  }

  private Header rawHeader(Encoding encoding, long size) {
    int channels = input.isSignal() && input.count() != null ? input.count() : 1;
    RowLayout layout = new RowLayout(encoding, channels, RowLayout.UNKNOWN, true);
    return new Header(0, Header.filling(input.name(), layout, size), false, Recording.UNKNOWN);
  }

  private <T extends Closeable> T own(T resource) {
    owned.add(resource);
    return resource;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(owned.toArray(Closeable[]::new));
  }
}
