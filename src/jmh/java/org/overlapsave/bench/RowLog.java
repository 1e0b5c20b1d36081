package org.overlapsave.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.overlapsave.analysis.Measurement;
import org.overlapsave.internal.host.Locks;
import org.overlapsave.model.InputException;

/**
 * A measurements file with one writer. A row is one write, and counts once it has its line break.
 */
final class RowLog implements Closeable {
  private static final byte[] HEADER = Measurement.CSV_HEADER.getBytes(UTF_8);

  private final Path path;
  private final Closeable lock;
  private final RandomAccessFile file;

  private RowLog(Path path, Closeable lock) throws IOException {
    this.path = path;
    this.lock = lock;
    this.file = new RandomAccessFile(path.toFile(), "rw");
  }

  /** Opens or makes the file, and cuts off a torn last row. */
  static RowLog open(Path path) throws IOException {
    Closeable lock =
        Locks.tryBeside(path)
            .orElseThrow(
                () ->
                    new InputException(
                        "another sweep is writing %s; wait for it, or use another --shard or --out",
                        path));
    Closeable opened = lock;
    try {
      setAsideFormat1(path);
      RowLog log = new RowLog(path, lock);
      opened = log;
      log.mend();
      return log;
    } catch (IOException | RuntimeException e) {
      opened.close();
      throw e;
    }
  }

  /** Its rows lack columns that ours have. Under its new name they still count. */
  private static void setAsideFormat1(Path path) throws IOException {
    if (Files.exists(path) && startsWith(path, Measurement.FORMAT_1_HEADER.getBytes(UTF_8))) {
      Files.move(path, sibling(path, "-format-1"));
    }
  }

  private static boolean startsWith(Path path, byte[] start) throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      return Arrays.equals(in.readNBytes(start.length), start);
    }
  }

  private static Path sibling(Path path, String suffix) {
    return path.resolveSibling(path.getFileName().toString().replace(".csv", suffix + ".csv"));
  }

  private void mend() throws IOException {
    long end = file.length();
    byte[] start = new byte[(int) Math.min(end, HEADER.length)];
    file.readFully(start);
    if (!Arrays.equals(start, Arrays.copyOf(HEADER, start.length))) {
      throw new InputException(
          "%s was saved by another program, so rows cannot be added to it; rename it to"
              + " %s, and its rows still count",
          path, sibling(path, "-saved").getFileName());
    }
    for (; end > 0; end--) {
      file.seek(end - 1);
      if (file.read() == '\n') {
        break;
      }
    }
    file.setLength(end);
    file.seek(end);
    if (end == 0) {
      write(HEADER);
    }
  }

  void append(Measurement row) throws IOException {
    write(row.csvRow().getBytes(UTF_8));
  }

  private void write(byte[] line) throws IOException {
    long end = file.getFilePointer();
    try {
      file.write(line);
    } catch (IOException e) {
      IOException failure = cannotWrite(e);
      try {
        file.setLength(end);
      } catch (IOException again) {
        failure.addSuppressed(again);
      }
      throw failure;
    }
  }

  private IOException cannotWrite(IOException cause) {
    return new IOException(
        "cannot write %s: %s; make room, and the same command goes on from here"
            .formatted(path, cause.getMessage()),
        cause);
  }

  /** A network file system may report a full disk no sooner than this. */
  @Override
  public void close() throws IOException {
    try (lock;
        file) {
      file.getFD().sync();
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }
}
