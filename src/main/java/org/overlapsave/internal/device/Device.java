package org.overlapsave.internal.device;

import java.util.Optional;
import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.DeviceInfo;

/** Something that convolves. There is one object for each device, and threads may share it. */
public interface Device {
  DeviceInfo info();

  /** {@return what decides its speed apart from the hardware: a hash of kernels and settings} */
  String kernels();

  /** {@return why this device cannot run a plan that is valid in itself, if it cannot} */
  Optional<String> obstacle(Plan plan);

  /** {@return the expected milliseconds for {@code count} samples of each filter} */
  double cost(Plan plan, int filterCount, long count);

  /** {@return the transforms that it does at once in vector lanes, even if fewer are needed} */
  default int bundle(Plan plan) {
    return 1;
  }

  Memory allocate(long bytes);

  Pinned pin(int bytes);

  /**
   * Opens a queue.
   *
   * @param scratchBytes the most that the queue may allocate for the {@code fft} method, which
   *     works in batches that fit; it takes {@link Planner#leastScratchBytes} in any case
   */
  Queue queue(long scratchBytes);

  /** {@return the device memory that this process holds now, spectra and scratch included} */
  long allocatedBytes();
}
