package org.overlapsave.bench.library;

import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;

/** For how long a call is repeated to time it. Its time is the median of the later half. */
enum Patience {
  ONCE(0, 1),
  /** Enough for a call whose code Java has compiled. */
  TIMED(0.15, 5),
  /** Enough for Java to compile the code of a short call. */
  WARM_UP(1.5, 1);

  final double seconds;
  final int leastCalls;

  Patience(double seconds, int leastCalls) {
    this.seconds = seconds;
    this.leastCalls = leastCalls;
  }

  /** {@return the wall time of a call} */
  double ms(Runnable call) {
    return medians(wall(call))[0];
  }

  static DoubleSupplier wall(Runnable call) {
    return () -> {
      long start = System.nanoTime();
      call.run();
      return (System.nanoTime() - start) / 1e6;
    };
  }

  /** {@return the time of each of some calls, which take turns} */
  double[] medians(DoubleSupplier... timers) {
    DoubleStream.Builder[] times = new DoubleStream.Builder[timers.length];
    Arrays.setAll(times, i -> DoubleStream.builder());
    long end = System.nanoTime() + (long) (seconds * 1e9);
    int calls = 0;
    for (; calls < leastCalls || System.nanoTime() < end; calls++) {
      for (int i = 0; i < timers.length; i++) {
        times[i].add(timers[i].getAsDouble());
      }
    }
    int early = calls / 2;
    return Arrays.stream(times)
        .map(each -> each.build().skip(early).sorted().toArray())
        .mapToDouble(later -> later[later.length / 2])
        .toArray();
  }
}
