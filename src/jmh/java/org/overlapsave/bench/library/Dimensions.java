package org.overlapsave.bench.library;

import java.util.Set;
import java.util.function.Consumer;
import org.overlapsave.Mode;
import org.overlapsave.internal.plan.Feature;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.internal.plan.Step;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;

/**
 * The size and options of a job that is measured.
 *
 * @param type that of the signal
 * @param taps those of the longest filter
 * @param shortest those of the shortest; the lengths between are spread evenly on a log scale
 * @param padded whether the shorter filters are padded with zeros to the longest
 * @param hits about how many samples reach a search's thresholds
 */
record Dimensions(
    SampleType type,
    Post post,
    Mode mode,
    int channels,
    int length,
    int taps,
    int shortest,
    boolean padded,
    int filters,
    int decimation,
    int shifts,
    int hits) {
  private static final int HITS = 1000;

  /** {@return one channel through filters of one length, in mode {@code same}} */
  static Dimensions of(SampleType type, Post post, int length, int taps, int filters) {
    return new Dimensions(type, post, Mode.SAME, 1, length, taps, taps, false, filters, 1, 0, HITS);
  }

  Dimensions withMode(Mode other) {
    return with(copy -> copy.mode = other);
  }

  Dimensions withChannels(int count, int samples) {
    return withLength(samples).with(copy -> copy.channels = count);
  }

  Dimensions withLength(int samples) {
    return with(copy -> copy.length = samples);
  }

  Dimensions withFilters(int count) {
    return with(copy -> copy.filters = count);
  }

  Dimensions withShortest(int least, boolean pad) {
    return with(copy -> copy.shortest = least).with(copy -> copy.padded = pad);
  }

  Dimensions decimated(int factor, int shiftCount) {
    return with(copy -> copy.decimation = factor).with(copy -> copy.shifts = shiftCount);
  }

  Dimensions withHits(int count) {
    return with(copy -> copy.hits = count);
  }

  private Dimensions with(Consumer<Draft> change) {
    Draft draft = new Draft();
    change.accept(draft);
    return draft.done();
  }

  /** A copy whose components can be changed. */
  private final class Draft {
    Mode mode = mode();
    int channels = channels();
    int length = length();
    int shortest = shortest();
    boolean padded = padded();
    int filters = filters();
    int decimation = decimation();
    int shifts = shifts();
    int hits = hits();

    Dimensions done() {
      return new Dimensions(
          type,
          post,
          mode,
          channels,
          length,
          taps,
          shortest,
          padded,
          filters,
          decimation,
          shifts,
          hits);
    }
  }

  /** {@return the type of the filters} */
  SampleType tapType() {
    return SampleType.of(type.precision(), type.complex());
  }

  /** {@return the taps of a filter, without padding; the bank is in no order of length} */
  int taps(int filter) {
    double share = filters == 1 ? 1 : filter * 7919L % filters / (filters - 1.0);
    return (int) Math.round(shortest * Math.pow((double) taps / shortest, share));
  }

  int rowsPerChannel() {
    return filters * Math.max(1, shifts);
  }

  int rows() {
    return channels * rowsPerChannel();
  }

  double signalBytes() {
    return (double) channels * length * type.bytes();
  }

  /** {@return the frequency of a shift, in cycles for each sample} */
  double shift(int index) {
    return shifts == 0 ? 0 : (index - shifts / 2.0 + 0.37) / shifts;
  }

  /** {@return the operation that stores the longest filters} */
  Operation operation() {
    Set<Feature> features = channels > 1 ? Set.of(Feature.CHANNELS) : Set.of();
    return new Operation(
        type,
        type.precision(),
        type.complex() || shifts > 0,
        taps,
        decimation,
        Step.of(post),
        features);
  }
}
