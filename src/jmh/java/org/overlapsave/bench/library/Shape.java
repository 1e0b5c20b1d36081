package org.overlapsave.bench.library;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.overlapsave.Mode;
import org.overlapsave.internal.check.Noise;
import org.overlapsave.internal.plan.Operation;
import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;

/** A job off the sweep's grid. */
record Shape(SampleType type, Post post, Mode mode, int length, int taps, int filters) {
  private static final double MOST_OUTPUT_BYTES = 1e9;
  private static final double MOST_BANK_TAPS = 2e6;

  /** Draws sizes evenly on a log scale. Five shapes in eight come from a corner instead. */
  static Shape draw(SplittableRandom random) {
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
      int filters = corner == 4 ? 1 : logUniform(random, corner == 0 ? 200 : 1, 2000);
      Shape shape =
          new Shape(
              any(random, SampleType.FLOATING.toArray(SampleType[]::new)),
              any(random, Post.values()),
              any(random, Mode.values()),
              length,
              taps,
              filters);
      if (((double) length + taps) * filters * shape.type.bytes() <= MOST_OUTPUT_BYTES
          && (double) taps * filters <= MOST_BANK_TAPS) {
        return shape;
      }
    }
  }

  private static int logUniform(SplittableRandom random, double least, double most) {
    return (int) Math.round(least * Math.pow(most / least, random.nextDouble()));
  }

  private static <T> T any(SplittableRandom random, T[] values) {
    return values[random.nextInt(values.length)];
  }

  Operation job() {
    return Operation.of(type, taps, post);
  }

  Problem problem(@Nullable String device, int signalLength) {
    return new Problem(
        device,
        Noise.signal(type, signalLength, 1),
        Noise.filters(type, taps, filters, 2),
        post,
        mode);
  }
}
