package org.overlapsave.model;

/**
 * What a device is and has.
 *
 * @param name the name that tables and messages use
 * @param kind the sort of device
 * @param driver the platform and its driver's version
 * @param computeUnits multiprocessors or cores
 * @param memoryBytes the size of its memory
 * @param largestBufferBytes the most that one buffer can hold
 * @param cacheBytes the size of its last cache, or more
 * @param doublePrecision whether it computes in double precision
 */
public record DeviceInfo(
    String name,
    Kind kind,
    String driver,
    int computeUnits,
    long memoryBytes,
    long largestBufferBytes,
    long cacheBytes,
    boolean doublePrecision) {

  /** The sorts of device. */
  public enum Kind implements Named {
    /** An OpenCL GPU or accelerator. */
    GPU,
    /** An OpenCL driver for the host's processors. */
    CPU,
    /** The host's processors, from Java. */
    JVM
  }
}
