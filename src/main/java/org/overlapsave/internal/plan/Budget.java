package org.overlapsave.internal.plan;

import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.DeviceInfo.Kind;

/**
 * Shares out a bank's memory limit. Half of it is for spectra. The other half goes to the
 * scheduler's slots, each of which has four buffers of one size: signal, output, scratch and hits.
 *
 * @param screens whether a slot has a fifth, for the screen's segments, maxima and marks
 */
public record Budget(DeviceInfo device, long limit, int slots, boolean screens) {
  /** One slot's results cross the link while the host copies another's and a third computes. */
  private static final int SLOTS = 3;

  private static final int BUFFERS = 4;
  private static final long LEAST_FOR_SCREEN = 64 << 20;
  private static final long LARGEST_BUFFER = 1 << 30;
  private static final long HOST_SCRATCH_BYTES = 256 << 20;

  /** The bytes that a buffer needs for each tap, with the widest samples and the shortest plan. */
  private static final long BYTES_PER_TAP = 128;

  /** {@code asked} is the user's limit, or 0 for half of the device's memory. */
  public static Budget of(Capabilities capabilities, long asked, long taps) {
    DeviceInfo device = capabilities.info();
    long limit = asked == 0 ? device.memoryBytes() / 2 : Math.min(asked, device.memoryBytes());
    boolean screens = capabilities.screens() && limit >= LEAST_FOR_SCREEN;
    Budget overlapped = new Budget(device, limit, SLOTS, screens);
    boolean roomy = overlapped.buffer() >= BYTES_PER_TAP * Math.max(taps, Plan.SHORTEST);
    return roomy && device.kind() != Kind.JVM ? overlapped : new Budget(device, limit, 1, screens);
  }

  public long spectra() {
    return Math.min(limit / 2, device.largestBufferBytes());
  }

  /** {@return the spectra that fit at once, beside their twiddles} */
  public long spectra(Plan plan) {
    return Math.max(1, (spectra() - plan.bankBytes(0)) / plan.filterBytes());
  }

  private int buffers() {
    return screens ? BUFFERS + 1 : BUFFERS;
  }

  public long buffer() {
    long largest = Math.min(LARGEST_BUFFER, device.largestBufferBytes());
    return Math.min(limit / 2 / slots / buffers(), largest);
  }

  public long scratch() {
    return device.kind() == Kind.GPU ? buffer() : Math.min(buffer(), HOST_SCRATCH_BYTES);
  }

  /** {@return the least limit that gives buffers of this size} */
  public long needed(long leastBuffer) {
    return leastBuffer * buffers() * slots * 2;
  }
}
