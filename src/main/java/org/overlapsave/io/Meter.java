package org.overlapsave.io;

import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;

/** Hears how a job advances, one stage after another. */
@FunctionalInterface
public interface Meter {
  Meter NONE = (name, total) -> amount -> {};

  /** Ends the stage before. Any thread may then tell the result of each amount that is done. */
  LongConsumer stage(String name, long total);

  /** {@return a listener to the share of a stage that is done, from 0 to 1} It starts the stage. */
  default DoubleConsumer shares(String name, long total) {
    LongConsumer[] progress = new LongConsumer[1];
    long[] told = {0};
    return share -> {
      if (progress[0] == null) {
        progress[0] = stage(name, total);
      }
      long done = (long) (share * total);
      progress[0].accept(done - told[0]);
      told[0] = done;
    };
  }
}
