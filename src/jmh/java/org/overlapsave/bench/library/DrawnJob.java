package org.overlapsave.bench.library;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.overlapsave.Mode;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;

/** A convolution or a search, of a shape that nothing was tuned to. */
record DrawnJob(Dimensions size, boolean search) {
  private static final double MOST_SIGNAL_BYTES = 2.5e8;
  private static final double MOST_OUTPUT_BYTES = 1e9;
  private static final double MOST_BANK_TAPS = 2e6;

  /** A large search has from a tenth of this many output samples to all. */
  private static final double MOST_SEARCHED = 1e10;

  private static final double SAMPLES_PER_HIT = 1e7;

  /** A search that found nothing could not be verified. */
  private static final int LEAST_HITS = 30;

  /** Through fewer taps the noise is not normal enough to set a threshold for a few hits. */
  private static final int LEAST_SEARCHED_TAPS = 64;

  /** Each further octave of filter lengths in a bank may need kernels of its own. */
  private static final double WIDEST_LENGTH_RATIO = 16;

  /**
   * Every other job is a convolution. The rest are searches, of which every other is large.
   *
   * @param scale multiplies the limits on a job's size, for a slow device
   */
  static List<DrawnJob> draw(long seed, int count, double scale) {
    SplittableRandom random = new SplittableRandom(seed);
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                switch (i % 4) {
                  case 1 -> new DrawnJob(large(random, scale), true);
                  case 3 -> new DrawnJob(ordinary(random, scale, true), true);
                  default -> new DrawnJob(ordinary(random, scale, false), false);
                })
        .toList();
  }

  private static Dimensions ordinary(SplittableRandom random, double scale, boolean search) {
    // These are drawn outside the loop, which would favour whatever makes a job smaller.
    boolean channels = random.nextBoolean();
    int decimation = random.nextInt(3) == 0 ? logUniform(random, 2, 100) : 1;
    while (true) {
      Dimensions size = shape(random, search, channels).decimated(decimation, 0);
      double samples = ((double) size.length() + size.taps()) * size.rows() / decimation;
      if (fits(size, scale, MOST_BANK_TAPS, search)
          && samples * size.operation().output().bytes() <= scale * MOST_OUTPUT_BYTES) {
        return size;
      }
    }
  }

  private static Dimensions large(SplittableRandom random, double scale) {
    while (true) {
      Dimensions size = shape(random, true, random.nextBoolean());
      double samples = (double) size.length() * size.rows();
      double most = scale * MOST_SEARCHED;
      if (fits(size, scale, 10 * MOST_BANK_TAPS, true) && samples <= most && samples >= most / 10) {
        return size.withHits((int) Math.max(LEAST_HITS, samples / SAMPLES_PER_HIT));
      }
    }
  }

  private static boolean fits(Dimensions size, double scale, double bankTaps, boolean search) {
    return size.signalBytes() <= scale * MOST_SIGNAL_BYTES
        && (double) size.taps() * size.filters() <= Math.sqrt(scale) * bankTaps
        // The thresholds hold where the signal covers the whole filter.
        && (!search || (size.shortest() >= LEAST_SEARCHED_TAPS && size.length() > 2 * size.taps()));
  }

  /**
   * Draws sizes evenly on a log scale. Five shapes in eight come from a corner instead, and some
   * have channels, filters of different lengths or integer samples.
   */
  private static Dimensions shape(SplittableRandom random, boolean search, boolean channels) {
    int corner = random.nextInt(8);
    int length = logUniform(random, 1e3, corner == 0 ? 1e4 : 1e8) | (random.nextInt(8) > 0 ? 1 : 0);
    int taps =
        switch (corner) {
          case 1 -> random.nextInt(1, 9);
          case 2 -> (256 << random.nextInt(6)) - 30;
          case 3 -> (256 << random.nextInt(6)) + 1;
          default -> logUniform(random, 1, 2e5);
        };
    boolean integer = random.nextInt(3) == 0;
    Dimensions size =
        Dimensions.of(
                any(
                    random,
                    Stream.of(SampleType.values())
                        .filter(type -> type.integer() == integer)
                        .toList()),
                search ? Post.POWER : any(random, List.of(Post.values())),
                length,
                taps,
                corner == 4 ? 1 : logUniform(random, corner == 0 ? 200 : 1, 2000))
            .withChannels(channels ? logUniform(random, 2, 5000) : 1, length);
    return size.filters() > 1 && random.nextInt(3) == 0
        ? size.withShortest(
            logUniform(random, Math.max(1, taps / WIDEST_LENGTH_RATIO), taps), false)
        : size.withMode(any(random, List.of(Mode.values())));
  }

  private static int logUniform(SplittableRandom random, double least, double most) {
    return (int) Math.round(least * Math.pow(most / least, random.nextDouble()));
  }

  private static <T> T any(SplittableRandom random, List<T> values) {
    return values.get(random.nextInt(values.size()));
  }
}
