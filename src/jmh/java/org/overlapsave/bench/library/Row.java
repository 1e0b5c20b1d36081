package org.overlapsave.bench.library;

import static org.overlapsave.model.SampleType.CF32;
import static org.overlapsave.model.SampleType.CF64;
import static org.overlapsave.model.SampleType.CS8;
import static org.overlapsave.model.SampleType.F32;

import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;

/** The jobs that {@link LibraryBenchmark} measures. */
public enum Row {
  DEVICE_COMPLEX(Route.DEVICE, stored(CF32, 1 << 21, 257, 32)),
  DEVICE_REAL(Route.DEVICE, stored(F32, 1 << 21, 257, 32)),
  DEVICE_6001_TAPS(Route.DEVICE, stored(CF32, 1 << 21, 6001, 32)),
  DEVICE_8193_TAPS(Route.DEVICE, stored(CF32, 1 << 21, 8193, 32)),
  DEVICE_16385_TAPS(Route.DEVICE, stored(CF32, 1 << 21, 16385, 32)),
  DEVICE_131073_TAPS(Route.DEVICE, stored(CF32, 1 << 21, 131073, 32)),
  DEVICE_DOUBLE(Route.DEVICE, stored(CF64, 1 << 21, 257, 32)),
  DEVICE_POWER(Route.DEVICE, power(1 << 21, 257, 32)),
  PINNED_COMPLEX(Route.PINNED, stored(CF32, 1 << 21, 257, 32)),
  ARRAYS_COMPLEX(Route.ARRAYS, stored(CF32, 1 << 21, 257, 32)),
  ARRAYS_REAL(Route.ARRAYS, stored(F32, 1 << 21, 257, 32)),
  PINNED_1_FILTER(Route.PINNED, stored(CF32, 1 << 26, 257, 1)),
  ARRAYS_1_FILTER(Route.ARRAYS, stored(CF32, 1 << 26, 257, 1)),
  SHORT_1_FILTER(Route.ARRAYS, stored(CF32, 4096, 257, 1)),
  SHORT_8_FILTERS(Route.ARRAYS, stored(CF32, 4096, 257, 8)),
  /** One call takes one block of this length. */
  STREAM(Route.STREAM, stored(CF32, 1024, 257, 8)),
  STREAM_LONG_FILTER(Route.STREAM, stored(F32, 1024, 105_000, 1)),

  CHANNELS_16_FILTERS(Route.DEVICE, stored(F32, 1, 129, 16).withChannels(1024, 16384)),
  CHANNELS_1_FILTER(Route.DEVICE, stored(F32, 1, 255, 1).withChannels(4096, 16384)),
  CHANNELS_ARRAYS(Route.ARRAYS, stored(F32, 1, 255, 1).withChannels(4096, 16384)),

  DECIMATE(Route.DEVICE, stored(CF32, 1 << 26, 255, 1).decimated(16, 0)),
  DECIMATE_16_SHIFTS(Route.DEVICE, stored(CF32, 1 << 26, 255, 1).decimated(16, 16)),
  DECIMATE_ODD(Route.DEVICE, stored(CF32, 1 << 21, 257, 32).decimated(15, 0)),
  DECIMATE_PINNED_CS8(Route.PINNED, stored(CS8, 1 << 26, 255, 1).decimated(16, 0)),

  DETECT_DEVICE(Route.DETECT_DEVICE, power(1 << 21, 257, 32)),
  DETECT_ARRAY(Route.DETECT_ARRAY, power(1 << 21, 257, 32)),
  DETECT_201_FILTERS(Route.DETECT_DEVICE, fewHits(1 << 22, 421, 201)),
  DETECT_4096_FILTERS(Route.DETECT_DEVICE, fewHits(1 << 21, 257, 4096)),
  DETECT_1025_TAPS(Route.DETECT_DEVICE, fewHits(1 << 21, 1025, 1024)),
  DETECT_3073_TAPS(Route.DETECT_DEVICE, fewHits(1 << 21, 3073, 1024)),
  DETECT_16384_TAPS(Route.DETECT_DEVICE, fewHits(1 << 20, 16384, 1000)),
  DETECT_131072_TAPS(Route.DETECT_DEVICE, fewHits(1 << 20, 131072, 1000)),
  DETECT_UNEQUAL(Route.DETECT_DEVICE, fewHits(1 << 21, 65536, 1000).withShortest(64, false)),
  DETECT_PADDED(Route.DETECT_DEVICE, fewHits(1 << 21, 65536, 1000).withShortest(64, true)),
  DETECT_DENSE(Route.DETECT_DEVICE, power(1 << 21, 257, 256).withHits(180_000)),
  DETECT_TOP(Goal.TOP, fewHits(1 << 21, 1025, 1024)),
  DETECT_TOP_PEAKS(Goal.TOP_PEAKS, fewHits(1 << 21, 1025, 1024)),
  DETECT_1000_HITS(Goal.THRESHOLD, power(1 << 22, 421, 201)),
  DETECT_WITH_VALUE(Goal.WITH_VALUE, power(1 << 22, 421, 201)),
  DETECT_ACROSS(Goal.ACROSS, power(1 << 22, 421, 201)),
  HARMONICS(Goal.HARMONICS, power(1 << 22, 421, 201).withHits(100)),
  HARMONICS_IN_1_GB(Goal.HARMONICS_IN_1_GB, power(1 << 22, 421, 201).withHits(100)),
  OPEN_AND_DETECT(Route.OPEN_AND_DETECT, fewHits(1 << 20, 131072, 1000));

  final Route route;
  final Goal goal;

  @SuppressWarnings("ImmutableEnumChecker") // It is a record of numbers and constants.
  final Dimensions size;

  Row(Route route, Dimensions size) {
    this(route, Goal.THRESHOLD, size);
  }

  Row(Goal goal, Dimensions size) {
    this(Route.DETECT_DEVICE, goal, size);
  }

  Row(Route route, Goal goal, Dimensions size) {
    this.goal = goal;
    this.route = route;
    this.size = size;
  }

  private static Dimensions stored(SampleType type, int length, int taps, int filters) {
    return Dimensions.of(type, Post.VALUE, length, taps, filters);
  }

  private static Dimensions power(int length, int taps, int filters) {
    return Dimensions.of(CF32, Post.POWER, length, taps, filters);
  }

  private static Dimensions fewHits(int length, int taps, int filters) {
    return power(length, taps, filters).withHits(20);
  }
}
