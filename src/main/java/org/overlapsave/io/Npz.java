package org.overlapsave.io;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** NumPy's archive: a zip file of NPY files. Each array is a row, and all are copied to a spool. */
final class Npz {
  private static final int BLOCK = 1 << 14;

  private Npz() {}

  static SampleFile read(InputFile input, FileChannel spool, ReadOptions reading)
      throws IOException {
    try (ZipFile zip = new ZipFile(input.path().toFile())) {
      List<? extends ZipEntry> entries =
          zip.stream().filter(entry -> !entry.isDirectory()).toList();
      if (entries.isEmpty()) {
        throw new InputException("%s is empty: it has no arrays", input.name());
      }
      List<Long> starts = new ArrayList<>(List.of(0L));
      boolean complex = false;
      Precision precision = Precision.SINGLE;
      for (ZipEntry entry : entries) {
        try (InputStream in = zip.getInputStream(entry)) {
          RowLayout row = row(input, entry, in, reading);
          starts.add(starts.get(starts.size() - 1) + row.length());
          complex |= row.encoding().complex();
          precision = row.encoding().precision() == Precision.DOUBLE ? Precision.DOUBLE : precision;
        }
      }
      if (input.count() != null && input.count() != entries.size()) {
        throw input.wrongCount(entries.size());
      }
      SampleType type = SampleType.of(precision, complex);
      SampleStore store =
          new SampleStore(
              input.name(), spool, RowLayout.single(Encoding.of(type), starts.get(entries.size())));
      Places.requireRoom(
          "a copy of " + input.name(), reading.scratch(), (double) store.layout().bytes());
      LongConsumer progress = reading.meter().stage("Reading", store.layout().samples());
      for (int i = 0; i < entries.size(); i++) {
        ZipEntry entry = entries.get(i);
        try (CheckedInputStream in =
            new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
          RowLayout row = row(input, entry, in, reading);
          copy(in, row, type, store, starts.get(i));
          progress.accept(row.length());
          if (in.getChecksum().getValue() != entry.getCrc()) {
            throw new ZipException(entry.getName() + " fails its checksum");
          }
        }
      }
      return SampleFile.cut(store, starts);
    } catch (ZipException | EOFException e) {
      throw new InputException(
          "%s is not a whole .npz archive: %s", input.name(), String.valueOf(e.getMessage()));
    }
  }

  private static RowLayout row(InputFile input, ZipEntry entry, InputStream in, ReadOptions reading)
      throws IOException {
    String name = entry.getName() + " in " + input.name();
    Npy array = Npy.read(name, in, entry.getSize(), reading);
    if (array.shape().isEmpty() || array.longAxes().size() > 1 || array.samples() == 0) {
      throw new InputException(
          "%s has shape %s, but each array of an archive is one %s; save a table as .npy",
          name, Npy.tuple(array.shape()), input.purpose().row);
    }
    return RowLayout.single(array.encoding(), array.samples());
  }

  private static void copy(
      InputStream in, RowLayout row, SampleType type, SampleStore store, long start)
      throws IOException {
    Samples block = Samples.allocate(type, (int) Math.min(BLOCK, row.length()));
    byte[] bytes = new byte[block.length() * row.encoding().bytes()];
    for (long done = 0; done < row.length(); done += BLOCK) {
      Samples part = block.slice(0, (int) Math.min(BLOCK, row.length() - done));
      int size = part.length() * row.encoding().bytes();
      IOUtils.readFully(in, bytes, 0, size);
      row.encoding().decode(ByteBuffer.wrap(bytes, 0, size), part, store.name(), start + done);
      store.write(start + done, part);
    }
  }
}
