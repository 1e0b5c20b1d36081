package org.overlapsave.io;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;

/** Hears how a job advances, one stage after another. */
@FunctionalInterface
public interface Meter {
  Meter NONE = (name, total) -> amount -> {};

  /** Starts a stage. Any thread may then tell the result of each amount that is done. */
  LongConsumer stage(String name, long total);

  /** Starts a stage, whose listener hears the share that is done, from 0 to 1. */
  default DoubleConsumer shares(String name, long total) {
    LongConsumer progress = stage(name, total);
    AtomicLong told = new AtomicLong();
    return share -> {
      long done = (long) (share * total);
      progress.accept(done - told.getAndSet(done));
    };
  }
}
