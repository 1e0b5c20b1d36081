package org.overlapsave.internal.run;

import org.overlapsave.internal.plan.Plan;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.DeviceInfo.Kind;

/**
 * Shares out a bank's memory limit, and sizes pieces. Half of the limit is for spectra. The other
 * half goes to the lanes, each of which has four equal slots: signal, output, scratch and hits.
 */
record Budget(DeviceInfo device, long limit, int lanes) {
  /** One lane's results cross the link while the host copies another's and a third computes. */
  private static final int LANES = 3;

  /** A device does up to this many transforms side by side, and wastes the rest of a tile. */
  private static final int TILE = 16;

  private static final int SLOTS = 4;
  private static final long LARGEST_SLOT = 1 << 30;
  private static final long HOST_SCRATCH_BYTES = 256 << 20;
  private static final long SIGNAL_BYTES = 8 << 20;

  /** A job's output goes in about this many pieces, of a size between the two that follow. */
  private static final int PIECES = 8;

  private static final long LEAST_OUTPUT_BYTES = 2 << 20;
  private static final long MOST_OUTPUT_BYTES = 32 << 20;

  /** On the host's own cores a piece is fastest while it stays in their caches. */
  private static final long OUTPUT_BYTES_PER_CORE = 2 << 20;

  /** The bytes that a slot needs for each tap, with the widest samples and the shortest plan. */
  private static final long SLOT_BYTES_PER_TAP = 128;

  static Budget of(DeviceInfo device, long asked, int taps) {
    long half = device.memoryBytes() / 2;
    long limit = asked == 0 ? half : Math.min(asked, device.memoryBytes());
    Budget overlapped = new Budget(device, limit, LANES);
    boolean roomy = overlapped.slot() >= SLOT_BYTES_PER_TAP * Math.max(taps, Plan.SHORTEST);
    return roomy && device.kind() != Kind.JVM ? overlapped : new Budget(device, limit, 1);
  }

  long spectra() {
    return Math.min(limit / 2, device.largestBufferBytes());
  }

  long slot() {
    return Math.min(limit / 2 / lanes / SLOTS, Math.min(LARGEST_SLOT, device.largestBufferBytes()));
  }

  long scratch() {
    return device.kind() == Kind.GPU ? slot() : Math.min(slot(), HOST_SCRATCH_BYTES);
  }

  /** {@return the least limit that gives slots of this size} */
  long needed(long leastSlot) {
    return leastSlot * SLOTS * lanes * 2;
  }

  /** {@return {@code samples} rounded down to whole tiles or else transforms, but at least one} */
  static int whole(Plan plan, long samples) {
    int transforms = (int) Math.max(1, Math.min(samples, 1 << 30) / plan.stride());
    return (transforms < TILE ? transforms : transforms / TILE * TILE) * plan.stride();
  }

  /** {@return the samples of a row below which a piece would leave vector lanes empty} */
  int tileWidth(Plan plan) {
    return device.kind() == Kind.CPU && plan.convLength() <= Plan.LONGEST_LOCAL
        ? TILE * plan.stride()
        : 0;
  }

  /** {@return the most samples of a row in a piece whose signal comes from the host} */
  int stagedWidth(Plan plan, boolean wide) {
    int bytes = plan.job().signal().bytes();
    long wanted =
        Math.max((wide ? 2 * MOST_OUTPUT_BYTES : SIGNAL_BYTES) / bytes, busySamples(plan));
    return whole(plan, Math.min(wanted, slot() / bytes - plan.job().memory()));
  }

  /** {@return the samples, over all its rows, in a piece whose output goes to the host} */
  long stagedOutput(Plan plan, double total) {
    int bytes = plan.job().output().bytes();
    long most =
        device.kind() == Kind.GPU
            ? MOST_OUTPUT_BYTES
            : OUTPUT_BYTES_PER_CORE * device.computeUnits();
    long wanted = Math.min(most, Math.max(LEAST_OUTPUT_BYTES, (long) (total * bytes / PIECES)));
    return Math.min(slot() / bytes, Math.max(wanted / bytes, busySamples(plan)));
  }

  /** Long transforms need several in a piece, or cores would idle and overlap be sent again. */
  private long busySamples(Plan plan) {
    return (device.kind() == Kind.GPU ? 8L : 8L * device.computeUnits()) * plan.stride();
  }
}
