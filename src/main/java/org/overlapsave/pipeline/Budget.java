package org.overlapsave.pipeline;

import org.overlapsave.engine.Plan;
import org.overlapsave.engine.Planner;
import org.overlapsave.model.DeviceInfo;
import org.overlapsave.model.DeviceInfo.Kind;

/**
 * Shares out a bank's memory limit, and sizes pieces. Half of the limit is for spectra. The other
 * half goes to the lanes, each of which has four equal slots: signal, output, scratch and hits.
 */
record Budget(DeviceInfo device, long limit, int lanes) {
  /** One lane's results cross the link while the host copies another's and a third computes. */
  private static final int LANES = 3;

  private static final int SLOTS = 4;
  private static final long LARGEST_SLOT = 1 << 30;
  private static final long SCRATCH_BYTES = 256 << 20;
  private static final long SIGNAL_BYTES = 4 << 20;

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
    return Math.min(slot(), SCRATCH_BYTES);
  }

  /** {@return the least limit at which one transform of one filter fits} */
  long needed(Plan plan) {
    return leastSlot(plan) * SLOTS * lanes * 2;
  }

  boolean fits(Plan plan) {
    return leastSlot(plan) <= slot();
  }

  private static long leastSlot(Plan plan) {
    return Math.max(plan.spectrumBytes(), Planner.leastScratchBytes(plan));
  }

  /** {@return the samples of a row that one transform yields} */
  static int stride(Plan plan) {
    return plan.job().paired() ? 2 * plan.hop() : plan.hop();
  }

  /** {@return {@code samples} rounded down to whole transforms, but at least one} */
  static int whole(Plan plan, long samples) {
    return (int) Math.max(1, Math.min(samples, 1 << 30) / stride(plan)) * stride(plan);
  }

  /** {@return the most samples of a row in a piece whose signal comes from the host} */
  int stagedWidth(Plan plan) {
    int bytes = plan.job().signal().bytes();
    long wanted = Math.max(SIGNAL_BYTES / bytes, busySamples(plan));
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
    return (device.kind() == Kind.GPU ? 8L : 8L * device.computeUnits()) * stride(plan);
  }
}
