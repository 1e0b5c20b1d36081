package org.overlapsave.internal.check;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** Seeded white noise, uniform in [-1, 1) in each part. */
public final class Noise {
  private Noise() {}

  public static Samples signal(SampleType type, int length, long seed) {
    Samples samples = Samples.allocate(type, length);
    fill(samples, seed);
    return samples;
  }

  public static List<Samples> filters(SampleType type, int taps, int count, long seed) {
    SplittableRandom seeds = new SplittableRandom(~seed);
    return IntStream.range(0, count).mapToObj(f -> signal(type, taps, seeds.nextLong())).toList();
  }

  public static void fill(Samples samples, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    for (int i = 0, length = samples.length(); i < length; i++) {
      samples.set(i, 2 * random.nextDouble() - 1, 2 * random.nextDouble() - 1);
    }
  }
}
