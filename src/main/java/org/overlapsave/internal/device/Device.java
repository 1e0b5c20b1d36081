package org.overlapsave.internal.device;

import java.util.List;
import org.overlapsave.internal.plan.Capabilities;
import org.overlapsave.internal.plan.Plan;

/** Something that convolves. There is one object for each device, and threads may share it. */
public interface Device extends Capabilities {
  /** {@return what decides its speed apart from the hardware: a hash of kernels and settings} */
  String kernels();

  /**
   * Makes sure that a plan without an obstacle works, which may mean building and checking kernels.
   *
   * @throws DeviceException if it does not; from then on the plan has an obstacle
   */
  void admit(Plan plan);

  /** {@return why kernels have been turned down so far, for plainer ones or for good} */
  default List<String> faults() {
    return List.of();
  }

  Memory allocate(long bytes);

  Pinned pin(int bytes);

  /**
   * Opens a queue.
   *
   * @param scratchBytes the most scratch memory that the queue may allocate; it cuts its work into
   *     launches that fit, and takes {@link Footprint#leastBytes} in any case
   */
  Queue queue(long scratchBytes);

  /** {@return the device memory that this process holds now, spectra and scratch included} */
  long allocatedBytes();
}
