package org.overlapsave.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.model.SignalSource;

/** An open input file of any format, which serves as a signal or as a bank of filters. */
final class SampleFile implements Closeable {
  private static final int SCAN_BLOCK = 1 << 16;
  private static final long MOST_BANK_SAMPLES = 1 << 29;

  private final Store store;
  private final Path file;
  private final Layout layout;
  private final @Nullable Peak textPeak;
  private final Blocks blocks;

  SampleFile(Store store, @Nullable Peak textPeak, Blocks blocks) {
    this.store = store;
    this.file = store.file();
    this.layout = store.layout();
    this.textPeak = textPeak;
    this.blocks = blocks;
  }

  static SampleFile open(Path file, Reading reading) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new InputException(
          Files.exists(file) ? "%s is not a file that can be read" : "%s does not exist", file);
    }
    Format format = reading.formats().apply(file);
    if (Files.size(file) == 0) {
      throw new InputException("%s is empty", file);
    }
    FileChannel channel = format.text() ? Store.spool(reading.scratch()) : FileChannel.open(file);
    try {
      if (format.text()) {
        return TextReader.read(file, channel, reading);
      }
      Layout layout =
          format == Format.NPY
              ? Npy.read(file, channel)
              : rawLayout(file, channel, format.raw().orElseThrow());
      if (layout.samples() == 0) {
        throw new InputException("%s is empty: its shape is %s", file, Npy.tuple(layout.shape()));
      }
      Store store = new Store(file, channel, layout, reading.precision() != null);
      return new SampleFile(store, null, new Blocks());
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  private static Layout rawLayout(Path file, FileChannel channel, SampleType type)
      throws IOException {
    if (Npy.startsWithMagic(channel)) {
      throw new InputException("%s is an NPY file, not raw samples; name it .npy", file);
    }
    if (channel.size() % type.bytes() != 0) {
      throw new InputException(
          "%s is cut off: its %d bytes are not a whole number of %d-byte samples",
          file, channel.size(), type.bytes());
    }
    return Layout.plain(0, type, List.of(channel.size() / type.bytes()));
  }

  /** {@return whether the file asks for double precision, which text does not} */
  boolean needsDouble() {
    return textPeak == null && stored().precision() == Precision.DOUBLE;
  }

  boolean hasRows() {
    return layout.shape().size() > 1;
  }

  SignalSource signal(Precision precision) {
    if (layout.shape().stream().filter(size -> size > 1).count() > 1) {
      throw new InputException(
          "%s has shape %s, but a signal has one dimension", file, Npy.tuple(layout.shape()));
    }
    if (narrows(precision)) {
      (textPeak == null ? scan() : textPeak).requireSingle(file, "the signal");
    }
    return new Signal(store, SampleType.of(precision, stored().complex()), layout.samples());
  }

  List<Samples> filters(Precision precision, int count) {
    int taps = (int) (layout.samples() / count);
    if (textPeak != null && narrows(precision)) {
      textPeak.requireSingle(file, "the filters");
    }
    Samples all = Samples.allocate(stored(), taps * count);
    store.read(0, all);
    boolean transposed = layout.fortran() && hasRows();
    List<Samples> filters = new ArrayList<>();
    for (int f = 0; f < count; f++) {
      Samples filter = Samples.allocate(SampleType.of(precision, stored().complex()), taps);
      Peak peak = new Peak("tap");
      for (int k = 0; k < taps; k++) {
        int at = transposed ? k * count + f : f * taps + k;
        filter.set(k, all.re(at), all.im(at));
        peak.see(all.re(at), k);
        peak.see(all.im(at), k);
      }
      if (narrows(precision)) {
        peak.requireSingle(file, "filter " + f);
      }
      filters.add(filter);
    }
    return filters;
  }

  /** {@return the number of rows, or {@code wanted} if one dimension splits into that many} */
  int filterCount(@Nullable Integer wanted) {
    List<Long> shape = layout.shape();
    long samples = layout.samples();
    if (shape.size() > 2) {
      throw new InputException(
          "%s has shape %s, but a bank has a row for each filter", file, Npy.tuple(shape));
    }
    long most =
        Math.min(MOST_BANK_SAMPLES, Runtime.getRuntime().maxMemory() / 4 / stored().bytes());
    if (samples > most) {
      throw new InputException(
          "%s has %d samples, but filters are held in memory and the limit is %d;%s is it the"
              + " signal, which comes first?",
          file, samples, most, most < MOST_BANK_SAMPLES ? " raise it with java -Xmx, or" : "");
    }
    if (hasRows()) {
      if (wanted != null && wanted.longValue() != shape.get(0)) {
        throw new InputException(
            "%s has %d rows, one for each filter, not %d; check --filter-count",
            file, shape.get(0), wanted);
      }
      return shape.get(0).intValue();
    }
    blocks.requireAgreement(file, wanted);
    if (wanted != null && samples % wanted != 0) {
      throw new InputException(
          "%s has %d samples, which %d filters do not divide; check --filter-count",
          file, samples, wanted);
    }
    return wanted == null ? 1 : wanted;
  }

  private Peak scan() {
    Peak peak = new Peak("sample");
    long length = layout.samples();
    Samples block = Samples.allocate(stored(), SCAN_BLOCK);
    for (long start = 0; start < length; start += SCAN_BLOCK) {
      Samples part = block.slice(0, (int) Math.min(SCAN_BLOCK, length - start));
      store.read(start, part);
      peak.see(part, start);
    }
    return peak;
  }

  private SampleType stored() {
    return layout.element().type;
  }

  private boolean narrows(Precision precision) {
    return precision == Precision.SINGLE && stored().precision() == Precision.DOUBLE;
  }

  @Override
  public void close() throws IOException {
    store.channel().close();
  }

  private record Signal(Store store, SampleType type, long length) implements SignalSource {
    @Override
    public void read(long position, Samples into) {
      store.read(position, into);
    }
  }
}
