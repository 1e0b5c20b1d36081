package org.overlapsave.internal.run;

import java.util.function.Supplier;

/**
 * A stretch that has been sent to the device.
 *
 * @param pending whether the device is still to measure its loudness
 */
record Arrival(Supplier<Stretch> stretch, boolean pending) {
  /** {@return the stretch, once its loudness is known} It throws if a sample is not finite. */
  Stretch await() {
    return stretch.get();
  }
}
