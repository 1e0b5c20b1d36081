package org.overlapsave.io;

import java.util.SplittableRandom;
import org.overlapsave.model.InputException;
import org.overlapsave.model.OutputSink;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** The example signal and filters of the original. The same sizes always give the same samples. */
public final class Examples {
  public static final SampleType TYPE = SampleType.CF32;

  private static final int SAWTOOTH_START = 15_000;
  private static final int BLOCK = 1 << 16;

  /** The start and width of each box. */
  private static final int[][] BOXES = {
    {5300, 192}, {8626, 128}, {9626, 36}, {10626, 83}, {11626, 138}
  };

  private Examples() {}

  public static void requireLength(long length) {
    if (length < SAWTOOTH_START) {
      throw new InputException(
          "the example signal needs at least %d samples, not %d", SAWTOOTH_START, length);
    }
  }

  /** Noise in [0, 1], whose real part has five boxes and then becomes a sawtooth. */
  public static void signal(long length, OutputSink sink) {
    SplittableRandom random = new SplittableRandom(1);
    Samples block = Samples.allocate(TYPE, BLOCK);
    for (long start = 0; start < length; start += BLOCK) {
      int count = (int) Math.min(BLOCK, length - start);
      for (int i = 0; i < count; i++) {
        block.set(i, realPart(start + i, random.nextDouble()), random.nextDouble());
      }
      sink.write(0, start, block.slice(0, count));
    }
  }

  /** Centred boxcars that widen evenly to 80% of the taps. Widths are rounded down to even. */
  public static void filters(int taps, int count, OutputSink sink) {
    long growth = Math.max(1, 4L * taps / (5L * count));
    Samples block = Samples.allocate(TYPE, Math.min(BLOCK, taps));
    for (int filter = 0; filter < count; filter++) {
      long half = Math.min(taps, (filter + 1) * growth) / 2;
      for (long start = 0; start < taps; start += BLOCK) {
        int length = (int) Math.min(BLOCK, taps - start);
        for (int i = 0; i < length; i++) {
          long fromCentre = start + i - taps / 2;
          block.set(i, -half <= fromCentre && fromCentre < half ? 1 : 0, 0);
        }
        sink.write(filter, start, block.slice(0, length));
      }
    }
  }

  private static double realPart(long n, double noise) {
    if (n >= SAWTOOTH_START) {
      return (n % 4096) / 500.0;
    }
    for (int[] box : BOXES) {
      if (box[0] <= n && n < box[0] + box[1]) {
        return 10;
      }
    }
    return noise;
  }
}
