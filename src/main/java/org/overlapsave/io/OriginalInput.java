package org.overlapsave.io;

import java.util.ArrayList;
import java.util.List;
import org.overlapsave.model.FilterSource;
import org.overlapsave.model.SampleType;
import org.overlapsave.model.Samples;
import org.overlapsave.model.SignalSource;

/** Input as the original's programs take it: all of the variant's type, whatever a file holds. */
public final class OriginalInput {
  private OriginalInput() {}

  /** A real variant takes the magnitude of a complex signal. */
  public static SignalSource signal(SampleType type, SignalSource stored) {
    return type == stored.type() ? stored : new Converted(stored, type, stored.length());
  }

  /** A real variant takes the real part of complex filters. */
  public static List<Samples> filters(SampleType type, FilterSource stored) {
    List<Samples> filters = new ArrayList<>();
    for (int f = 0; f < stored.count(); f++) {
      Samples taps = Samples.allocate(stored.type(), stored.length(f));
      stored.read(f, taps);
      filters.add(Samples.allocate(type, taps.length()));
      taps.copyTo(filters.get(f));
    }
    return filters;
  }

  private record Converted(SignalSource stored, SampleType type, long length)
      implements SignalSource {
    @Override
    public void read(long position, Samples into) {
      Samples block = Samples.allocate(stored.type(), into.length());
      stored.read(position, block);
      for (int i = 0, count = into.length(); i < count; i++) {
        boolean magnitude = stored.type().complex() && !type.complex();
        into.set(i, magnitude ? Math.hypot(block.re(i), block.im(i)) : block.re(i), block.im(i));
      }
    }
  }
}
