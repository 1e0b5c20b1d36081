package org.overlapsave.internal.opencl.runtime;

/**
 * Lets a test make a sound driver behave like a faulty one. A {@link ClContext} asks its faults
 * before it calls the driver. Each method may throw a {@code DeviceException} in the driver's
 * place, and by default changes nothing.
 */
public interface Faults {
  Faults NONE = new Faults() {};

  /** {@return the text to compile in place of a kernel's own} */
  default String source(Build build, String source) {
    return source;
  }

  /** {@return the options to compile with in place of the build's own} */
  default String options(Build build) {
    return build.options();
  }

  /** {@return the most work-items that a kernel allows in a work-group} */
  default long largestGroup(Build build, long reported) {
    return reported;
  }

  /** {@return a reading of the profiling clock} */
  default long clock(long reported) {
    return reported;
  }

  default void beforeLaunch(Build build) {}

  default void beforeTransfer(boolean toDevice, long bytes) {}

  /** Comes before a buffer is made, on the device or in pinned memory. */
  default void beforeAllocation(long bytes) {}

  /** Comes after a wait for the queue, where a driver reports a kernel that failed as it ran. */
  default void afterFinish() {}
}
