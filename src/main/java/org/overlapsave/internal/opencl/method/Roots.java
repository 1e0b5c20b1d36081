package org.overlapsave.internal.opencl.method;

import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.Map;
import org.overlapsave.internal.host.Blocks;
import org.overlapsave.internal.opencl.runtime.Calls;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/**
 * The table of twiddles that lib/butterflies.cl describes. The table for a length begins with the
 * tables for all shorter ones, so only the longest is kept.
 */
public final class Roots {
  private static final int KEPT_LENGTH = Plan.LONGEST_SCREEN;
  private static final Map<Precision, ByteBuffer> KEPT = new EnumMap<>(Precision.class);

  private Roots() {}

  public static ByteBuffer table(Precision precision, int length) {
    if (length > KEPT_LENGTH) {
      return compute(precision, length);
    }
    synchronized (KEPT) {
      int bytes = length * SampleType.of(precision, true).bytes();
      ByteBuffer kept = KEPT.get(precision);
      if (kept == null || kept.capacity() < bytes) {
        kept = compute(precision, length);
        KEPT.put(precision, kept);
      }
      return kept.slice(0, bytes);
    }
  }

  private static ByteBuffer compute(Precision precision, int length) {
    SampleType type = SampleType.of(precision, true);
    ByteBuffer bytes = Calls.direct(length * type.bytes());
    Samples roots = Samples.of(type, bytes);
    Blocks.forEach(
        type.bytes(),
        1,
        length,
        (row, from, count) -> {
          for (int index = Math.max(1, from); index < from + count; index++) {
            int half = Integer.highestOneBit(index);
            // Measured from the nearest axis, the angle is small and rounds well.
            int quarters = (int) Math.round(2.0 * (index - half) / half);
            double rest = Math.PI * ((double) (index - half) / half - quarters / 2.0);
            double cos = Math.cos(rest);
            double sin = Math.sin(rest);
            switch (quarters) {
              case 0 -> roots.set(index, cos, sin);
              case 1 -> roots.set(index, -sin, cos);
              default -> roots.set(index, -cos, -sin);
            }
          }
        });
    return bytes;
  }
}
