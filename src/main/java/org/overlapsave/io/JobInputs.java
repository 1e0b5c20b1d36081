package org.overlapsave.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.overlapsave.model.FilterSource;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.table.WholeFile;

/** A job's signal and filters, and the precision of its arithmetic. */
public final class JobInputs implements Closeable {
  private final OpenInput signalFile;
  private final OpenInput filterFile;
  private final SignalInput signal;
  private final StoredFilters filters;
  private final Precision precision;
  private final boolean bankHasRows;
  private final Recording recording;
  private final List<String> summaries;

  private JobInputs(
      OpenInput signalFile, OpenInput filterFile, ReadOptions reading, @Nullable Double rate)
      throws IOException {
    this.signalFile = signalFile;
    this.filterFile = filterFile;
    SampleFile bank = filterFile.read();
    SampleFile samples = signalFile.read();
    boolean wide = samples.needsDouble() || bank.needsDouble();
    precision =
        Objects.requireNonNullElse(reading.precision(), wide ? Precision.DOUBLE : Precision.SINGLE);
    recording = new Recording(commonRate(samples, bank, rate), samples.recording().frequency());
    filters = StoredFilters.of(filterFile, bank, precision);
    signal = new SignalInput(signalFile, samples, precision);
    bankHasRows = bank.hasRows();
    summaries =
        List.of(samples.summary(InputFile.Purpose.SIGNAL), bank.summary(InputFile.Purpose.FILTERS));
  }

  /**
   * Opens both files.
   *
   * @param rate the sample rate that an option gives, if any
   */
  public static JobInputs open(
      InputFile signal, InputFile filters, @Nullable Double rate, ReadOptions reading)
      throws IOException {
    if (signal.path().equals(WholeFile.STANDARD) && filters.path().equals(WholeFile.STANDARD)) {
      throw new InputException("SIGNAL and FILTERS cannot both be standard input");
    }
    OpenInput signalFile = new OpenInput(signal, reading);
    OpenInput filterFile = new OpenInput(filters, reading);
    try {
      return new JobInputs(signalFile, filterFile, reading, rate);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(signalFile, filterFile);
      throw e;
    }
  }

  private static double commonRate(SampleFile samples, SampleFile bank, @Nullable Double option) {
    Map<String, Double> rates = new LinkedHashMap<>();
    rates.put(samples.store().name(), samples.recording().rate());
    rates.put(bank.store().name(), bank.recording().rate());
    rates.put("--rate", option == null ? Double.NaN : option);
    rates.values().removeIf(each -> each.isNaN());
    if (Set.copyOf(rates.values()).size() > 1) {
      throw new InputException(
          "the sample rates differ: %s; resample one file, or leave out --rate",
          rates.entrySet().stream()
              .map(each -> each.getKey() + " has " + Recording.plain(each.getValue()) + " Hz")
              .collect(Collectors.joining(", ")));
    }
    return rates.values().stream().findFirst().orElse(Double.NaN);
  }

  public SignalInput signal() {
    return signal;
  }

  public FilterSource filters() {
    return filters;
  }

  public Precision precision() {
    return precision;
  }

  /** {@return the taps of the longest filter} */
  public int taps() {
    return (int) filters.file().lengths().getMax();
  }

  /** {@return whether the filters differ in length} */
  public boolean ragged() {
    return filters.file().ragged();
  }

  /** {@return whether the filters' file has an axis for them, even if it holds only one} */
  public boolean bankHasRows() {
    return bankHasRows;
  }

  /** {@return the rate of whichever input or option has one, and the signal's frequency} */
  public Recording recording() {
    return recording;
  }

  /** {@return a line for each input that says what was read} */
  public List<String> summaries() {
    return summaries;
  }

  /** {@return the files that were opened, which may be more than were named} */
  public List<Path> files() {
    return Stream.of(signalFile, filterFile).flatMap(each -> each.opened().stream()).toList();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(signalFile, filterFile);
  }
}
