package org.overlapsave.io;

import java.util.function.LongConsumer;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.model.SignalSource;

/** Hears how a job advances, one stage after another. */
@FunctionalInterface
public interface Meter {
  Meter NONE = (name, total) -> amount -> {};

  /** Ends the stage before. Any thread may then tell the result of each amount that is done. */
  LongConsumer stage(String name, long total);

  /** Starts a stage that advances as a signal is read. */
  default SignalSource watch(String name, SignalSource signal) {
    record Watched(SignalSource signal, SampleType type, long length, LongConsumer progress)
        implements SignalSource {
      @Override
      public void read(long position, Samples into) {
        signal.read(position, into);
        progress.accept(into.length());
      }
    }
    return new Watched(signal, signal.type(), signal.length(), stage(name, signal.length()));
  }
}
