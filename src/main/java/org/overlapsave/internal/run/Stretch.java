package org.overlapsave.internal.run;

import org.overlapsave.internal.device.Plane;
import org.overlapsave.internal.scale.Loudness;

/** Some channels of a signal on the device: {@code length} samples from {@code start} on. */
record Stretch(Plane plane, long start, int length, Loudness loudness) {
  long end() {
    return start + length;
  }

  Stretch longer(int count, Loudness added) {
    return new Stretch(plane, start, length + count, loudness.and(added));
  }
}
