package org.overlapsave.internal.check;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Harmonics;
import org.overlapsave.internal.device.HitList;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Sums;
import org.overlapsave.internal.plan.Tile;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** Verifies {@link Queue#sum} on whole numbers, whose sums are exact. */
public final class SumsTrial {
  private static final int CHANNELS = 2;
  private static final int FILTERS = 5;
  private static final int LENGTH = 700;
  private static final int FIRST = 37;
  private static final int WIDTH = 20;
  private static final int LARGEST = 1000;

  private SumsTrial() {}

  public static void verify(Device device, Harmonics harmonics, Precision precision) {
    SampleType type = SampleType.of(precision, false);
    ByteBuffer host =
        ByteBuffer.allocateDirect(CHANNELS * FILTERS * LENGTH * type.bytes())
            .order(ByteOrder.nativeOrder());
    Samples powers = Samples.of(type, host);
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < powers.length(); i++) {
      powers.set(i, random.nextInt(LARGEST), 0);
    }
    Tile tile = new Tile(0, CHANNELS, 0, FILTERS, FIRST, LENGTH - FIRST);
    double[] thresholds = new double[harmonics.counts().size() * FILTERS];
    Arrays.setAll(thresholds, i -> harmonics.counts().get(i / FILTERS) * LARGEST / 2.0 + i);
    try (Memory memory = device.allocate(host.capacity());
        Queue queue = device.queue(1 << 20)) {
      Plane plane = new Plane(memory, type, 0, LENGTH);
      queue.write(host, LENGTH, plane, CHANNELS * FILTERS, LENGTH);
      List<Plane> pieces = Collections.nCopies(harmonics.fractions().size(), plane);
      for (int width : new int[] {0, WIDTH}) {
        queue.sum(
            new Sums(harmonics, pieces, FILTERS, 1, tile, 0, width, false),
            thresholds,
            harmonics.counts().size() * powers.length());
        if (!right(queue.found().hits().sorted(), harmonics, powers, thresholds, width)) {
          throw new WrongResultException(
              device.info().name() + " under " + device.info().driver(),
              "it lists the wrong sums of stored results; choose another device, such as jvm");
        }
      }
    }
  }

  private static boolean right(
      HitList hits, Harmonics harmonics, Samples powers, double[] thresholds, int width) {
    int next = 0;
    for (int row = 0; row < thresholds.length * CHANNELS; row++) {
      int sum = row / FILTERS / CHANNELS;
      double[] totals = new double[LENGTH - FIRST];
      for (Harmonics.Fraction term : Harmonics.terms(harmonics.counts().get(sum))) {
        int start =
            (row / FILTERS % CHANNELS * FILTERS + term.filter(row % FILTERS, FILTERS)) * LENGTH;
        for (int n = 0; n < totals.length; n++) {
          totals[n] += powers.re(start + (int) term.of(FIRST + n));
        }
      }
      for (int n = 0; n < totals.length; n++) {
        boolean hit = totals[n] >= thresholds[sum * FILTERS + row % FILTERS];
        boolean listed = next < hits.size() && hits.row(next) == row && hits.sample(next) == n;
        if (listed
            ? !hit || hits.statistic(next++) != totals[n]
            : hit && !covered(totals, n, width)) {
          return false;
        }
      }
    }
    return next == hits.size();
  }

  /** {@return whether thinning may leave a sample out} */
  private static boolean covered(double[] totals, int n, int width) {
    int left = n;
    int right = n;
    while (left >= 0 && totals[left] <= totals[n]) {
      left--;
    }
    while (right < totals.length && totals[right] <= totals[n]) {
      right++;
    }
    return left >= 0 && right < totals.length && right - left <= 2 * width + 1;
  }
}
