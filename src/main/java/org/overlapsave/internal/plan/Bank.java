package org.overlapsave.internal.plan;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.overlapsave.internal.scale.Scaling;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;

/** Filters and the way to apply them: all of a job that stays the same from signal to signal. */
public final class Bank {
  private final Filters filters;
  private final Options options;
  private final int shortest;
  private final int longest;
  private final int lead;
  private final int lag;
  private final Map<Precision, Scaling> scalings = new ConcurrentHashMap<>();

  public Bank(Filters filters, Options options) {
    this.filters = filters;
    this.options = options;
    int[] lengths =
        IntStream.range(0, filters.count()).map(filters::length).sorted().distinct().toArray();
    this.shortest = lengths[0];
    this.longest = lengths[lengths.length - 1];
    Framing framing = options.framing();
    this.lead = IntStream.of(lengths).map(framing::lead).max().orElseThrow();
    this.lag = IntStream.of(lengths).map(m -> m - 1 - framing.lead(m)).max().orElseThrow();
    checkRows((long) filters.count() * shifts());
  }

  public Filters filters() {
    return filters;
  }

  public Options options() {
    return options;
  }

  /** {@return the rows that each filter gives} */
  public int shifts() {
    return Math.max(1, options.shifts().size());
  }

  /** {@return the rows of output that each channel gives} */
  public int rowsPerChannel() {
    return options.paired() ? shifts() : filters.count() * shifts();
  }

  /** {@return the rows of output for a signal of this many channels} */
  public int rows(int channels) {
    if (channels < 1) {
      throw new InputException("a signal needs at least one channel");
    }
    if (options.paired() && channels != filters.count()) {
      throw new InputException(
          "paired needs a filter for each channel, but there are %d channels and %d filters; give"
              + " as many filters as channels, or leave paired out",
          channels, filters.count());
    }
    return checkRows((long) channels * rowsPerChannel());
  }

  private static int checkRows(long rows) {
    if (rows > Tiler.MOST_INDICES) {
      throw new InputException(
          "channels times filters times shifts is %d, and may be at most %d",
          rows, Tiler.MOST_INDICES);
    }
    return (int) rows;
  }

  /** {@return the filter of a row of output} */
  public int filterOf(int row) {
    return row / shifts() % filters.count();
  }

  /** {@return the samples in the output of a filter of this length} */
  public long outputLength(int taps, long signalLength) {
    return Plan.ceilDiv(options.framing().count(taps, signalLength), options.decimation());
  }

  /** {@return the samples in the longest row of output} */
  public long longestOutput(long signalLength) {
    return Math.max(outputLength(shortest, signalLength), outputLength(longest, signalLength));
  }

  /** {@return whether padding brings the first output samples of all filters into line} */
  public boolean aligns(long signalLength) {
    Framing framing = options.framing();
    return shortest == longest || framing.first(longest, signalLength) == framing.lead(longest);
  }

  /** {@return the samples in each row of output, if all have the same} */
  public long outputLength(long signalLength) {
    Framing framing = options.framing();
    if (framing.count(shortest, 2L * longest) != framing.count(longest, 2L * longest)) {
      throw new InputException(
          "the filters have %d to %d taps, so their rows of output would differ in length; use"
              + " mode same, or pad the filters with zeros",
          shortest, longest);
    }
    return outputLength(longest, signalLength);
  }

  /** {@return how many signal samples after an output sample's own it can depend on} */
  public long lookAhead() {
    return lead + (long) options.step().reach() * options.decimation();
  }

  /** {@return one less than the signal samples that one position of all rows depends on} */
  public long history() {
    return lookAhead() + lag + (long) options.step().reach() * options.decimation();
  }

  /** {@return the operation that stores the longest filter's output for one channel} */
  public Operation operation(SampleType signal) {
    Precision precision = options.precision();
    if (precision == null) {
      precision =
          signal.precision() == Precision.DOUBLE ? Precision.DOUBLE : filters.type().precision();
    }
    boolean narrowed = signal.precision().bytes() > precision.bytes();
    return new Operation(
        narrowed ? SampleType.of(precision, signal.complex()) : signal,
        precision,
        filters.type().complex() || !options.shifts().isEmpty(),
        longest,
        options.decimation(),
        options.step(),
        options.paired() ? Set.of(Feature.PAIRED) : Set.of());
  }

  public Scaling scaling(Precision precision) {
    Step step = options.step();
    double divisor = step.post().divisor(options.spacing());
    return scalings.computeIfAbsent(
        precision,
        each -> new Scaling(each, filters.count(), filters::logNorm, step.ignoresPhase(), divisor));
  }
}
