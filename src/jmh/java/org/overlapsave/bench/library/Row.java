package org.overlapsave.bench.library;

import static org.overlapsave.model.SampleType.CF32;
import static org.overlapsave.model.SampleType.CF64;
import static org.overlapsave.model.SampleType.F32;

import org.overlapsave.model.Post;
import org.overlapsave.model.SampleType;

/** The jobs that {@link LibraryBenchmark} measures. */
public enum Row {
  DEVICE_COMPLEX(Route.DEVICE, CF32, Post.VALUE, 1 << 21, 257, 32),
  DEVICE_REAL(Route.DEVICE, F32, Post.VALUE, 1 << 21, 257, 32),
  DEVICE_16385_TAPS(Route.DEVICE, CF32, Post.VALUE, 1 << 21, 16385, 32),
  DEVICE_131073_TAPS(Route.DEVICE, CF32, Post.VALUE, 1 << 21, 131073, 32),
  DEVICE_DOUBLE(Route.DEVICE, CF64, Post.VALUE, 1 << 21, 257, 32),
  DEVICE_POWER(Route.DEVICE, CF32, Post.POWER, 1 << 21, 257, 32),
  PINNED_COMPLEX(Route.PINNED, CF32, Post.VALUE, 1 << 21, 257, 32),
  ARRAYS_COMPLEX(Route.ARRAYS, CF32, Post.VALUE, 1 << 21, 257, 32),
  ARRAYS_REAL(Route.ARRAYS, F32, Post.VALUE, 1 << 21, 257, 32),
  DETECT_DEVICE(Route.DETECT_DEVICE, CF32, Post.POWER, 1 << 21, 257, 32),
  DETECT_ARRAY(Route.DETECT_ARRAY, CF32, Post.POWER, 1 << 21, 257, 32),
  DETECT_4096_FILTERS(Route.DETECT_DEVICE, CF32, Post.POWER, 1 << 21, 257, 4096),
  SHORT_1_FILTER(Route.ARRAYS, CF32, Post.VALUE, 4096, 257, 1),
  SHORT_8_FILTERS(Route.ARRAYS, CF32, Post.VALUE, 4096, 257, 8),
  /** One call takes one block of this length. */
  STREAM(Route.STREAM, CF32, Post.VALUE, 1024, 257, 8);

  final Route route;
  final SampleType type;
  final Post post;
  final int signalLength;
  final int filterLength;
  final int filterCount;

  Row(
      Route route,
      SampleType type,
      Post post,
      int signalLength,
      int filterLength,
      int filterCount) {
    this.route = route;
    this.type = type;
    this.post = post;
    this.signalLength = signalLength;
    this.filterLength = filterLength;
    this.filterCount = filterCount;
  }
}
