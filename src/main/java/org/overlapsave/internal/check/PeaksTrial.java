package org.overlapsave.internal.check;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.overlapsave.internal.device.Device;
import org.overlapsave.internal.device.Memory;
import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.device.Queue;
import org.overlapsave.internal.device.Stretches;
import org.overlapsave.model.Precision;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;

/** Verifies {@link Queue#peaks}, on which scaling and the settling of hits rely. */
public final class PeaksTrial {
  private static final int ROWS = 2;
  private static final int LENGTH = 9001;
  private static final int WIDTH = 5000;

  private PeaksTrial() {}

  public static void verify(Device device, Precision precision) {
    SampleType type = SampleType.of(precision, false);
    ByteBuffer host =
        ByteBuffer.allocateDirect(ROWS * LENGTH * type.bytes()).order(ByteOrder.nativeOrder());
    Samples samples = Samples.of(type, host);
    Noise.fill(samples, 1);
    // One planted number for each stretch of each row.
    double[] planted = {3, 5, 7, 9};
    int[] places = {WIDTH - 1, WIDTH, LENGTH, ROWS * LENGTH - 1};
    for (int i = 0; i < places.length; i++) {
      samples.set(places[i], i % 2 == 0 ? planted[i] : -planted[i], 0);
    }
    try (Memory memory = device.allocate(host.capacity());
        Queue queue = device.queue(0)) {
      Plane plane = new Plane(memory, type, 0, LENGTH);
      queue.write(host, LENGTH, plane, ROWS, LENGTH);
      if (!Arrays.equals(
          planted, queue.peaks(plane, ROWS, LENGTH, Stretches.blocks(LENGTH, WIDTH)))) {
        throw new WrongResultException(
            device.info().name() + " under " + device.info().driver(),
            "it misses the largest number of a row; choose another device, such as jvm");
      }
    }
  }
}
