package org.overlapsave.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.Precision;
import org.overlapsave.model.Samples;
import org.overlapsave.model.SignalSource;

/** A signal that stays in its file and a bank of filters in memory, in one precision. */
public final class Inputs implements Closeable {
  private final SampleFile signalFile;
  private final SignalSource signal;
  private final List<Samples> filters;
  private final boolean hasRows;

  private Inputs(
      SampleFile signalFile, SignalSource signal, List<Samples> filters, boolean hasRows) {
    this.signalFile = signalFile;
    this.signal = signal;
    this.filters = filters;
    this.hasRows = hasRows;
  }

  /**
   * Opens both files.
   *
   * @param filterCount how many filters are stacked in one dimension, or null if nobody said
   */
  public static Inputs open(
      Path signal, Path filters, @Nullable Integer filterCount, Reading reading)
      throws IOException {
    try (SampleFile bank = SampleFile.open(filters, reading)) {
      int count = bank.filterCount(filterCount);
      SampleFile samples = SampleFile.open(signal, reading);
      try {
        Precision precision = reading.precision();
        if (precision == null) {
          boolean wide = samples.needsDouble() || bank.needsDouble();
          precision = wide ? Precision.DOUBLE : Precision.SINGLE;
        }
        return new Inputs(
            samples,
            samples.signal(precision),
            bank.filters(precision, count),
            bank.hasRows() || filterCount != null);
      } catch (RuntimeException e) {
        samples.close();
        throw e;
      }
    }
  }

  public SignalSource signal() {
    return signal;
  }

  public List<Samples> filters() {
    return filters;
  }

  public int taps() {
    return filters.get(0).length();
  }

  /** {@return the shape of an output whose rows have this length} */
  public List<Long> shape(long length) {
    return hasRows ? List.of((long) filters.size(), length) : List.of(length);
  }

  @Override
  public void close() throws IOException {
    signalFile.close();
  }
}
