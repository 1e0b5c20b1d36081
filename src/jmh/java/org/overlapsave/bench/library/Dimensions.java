package org.overlapsave.bench.library;

import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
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
  private static final double MOST_OUTPUT_BYTES = 1e9;
  private static final double MOST_BANK_TAPS = 2e6;

  /** {@return one channel through filters of one length, in mode {@code same}} */
  static Dimensions of(SampleType type, Post post, int length, int taps, int filters) {
    return new Dimensions(type, post, Mode.SAME, 1, length, taps, taps, false, filters, 1, 0, HITS);
  }

  Dimensions withChannels(int count, int samples) {
    return new Dimensions(
        type,
        post,
        mode,
        count,
        samples,
        taps,
        shortest,
        padded,
        filters,
        decimation,
        shifts,
        hits);
  }

  Dimensions withLength(int samples) {
    return withChannels(channels, samples);
  }

  Dimensions withFilters(int count) {
    return new Dimensions(
        type,
        post,
        mode,
        channels,
        length,
        taps,
        shortest,
        padded,
        count,
        decimation,
        shifts,
        hits);
  }

  Dimensions withShortest(int least, boolean pad) {
    return new Dimensions(
        type, post, mode, channels, length, taps, least, pad, filters, decimation, shifts, hits);
  }

  Dimensions decimated(int factor, int shiftCount) {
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
        factor,
        shiftCount,
        hits);
  }

  /** {@return the same job as a search of the power} */
  Dimensions searched() {
    return new Dimensions(
        type,
        Post.POWER,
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

  Dimensions withHits(int count) {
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
        count);
  }

  /**
   * Draws sizes evenly on a log scale. Five shapes in eight come from a corner instead, and some
   * have channels, filters of different lengths, decimation or integer samples.
   */
  static Dimensions draw(SplittableRandom random) {
    while (true) {
      int corner = random.nextInt(8);
      int length =
          logUniform(random, 1e3, corner == 0 ? 1e4 : 1e8) | (random.nextInt(8) > 0 ? 1 : 0);
      int taps =
          switch (corner) {
            case 1 -> random.nextInt(1, 9);
            case 2 -> (256 << random.nextInt(6)) - 30;
            case 3 -> (256 << random.nextInt(6)) + 1;
            default -> logUniform(random, 1, 2e5);
          };
      boolean unequal = random.nextInt(5) == 0;
      Dimensions drawn =
          new Dimensions(
              any(
                  random,
                  random.nextInt(5) == 0 ? List.of(SampleType.values()) : SampleType.FLOATING),
              any(random, List.of(Post.values())),
              unequal ? Mode.SAME : any(random, List.of(Mode.values())),
              random.nextInt(3) == 0 ? logUniform(random, 2, 5000) : 1,
              length,
              taps,
              unequal ? logUniform(random, 1, taps) : taps,
              false,
              corner == 4 ? 1 : logUniform(random, corner == 0 ? 200 : 1, 2000),
              random.nextInt(4) == 0 ? logUniform(random, 2, 100) : 1,
              0,
              HITS);
      double row =
          ((double) length + taps) * drawn.channels * Math.max(Float.BYTES, drawn.type.bytes());
      if (row * Math.max(1, (double) drawn.filters / drawn.decimation) <= MOST_OUTPUT_BYTES
          && (double) taps * drawn.filters <= MOST_BANK_TAPS) {
        return drawn;
      }
    }
  }

  private static int logUniform(SplittableRandom random, double least, double most) {
    return (int) Math.round(least * Math.pow(most / least, random.nextDouble()));
  }

  private static <T> T any(SplittableRandom random, List<T> values) {
    return values.get(random.nextInt(values.size()));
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
