package org.overlapsave.internal.device;

import org.overlapsave.internal.plan.Plan;

/** Filters, transformed for a plan and kept on a device. Any number of queues may use them. */
public interface Spectra extends AutoCloseable {
  Plan plan();

  int filterCount();

  @Override
  void close();
}
