// Which of a work-item's values are output samples: not aliased, not past the end, and not dropped.
//
// Build options:
//   DECIMATION   of this many samples, the first is kept
#include "lib/scale.cl"

// A bit for each of a work-item's values.
#if E > 32
typedef ulong mask;
#else
typedef uint mask;
#endif

// Value i of a rider is y[n[rider] + (i << low)], and counts if bit i of keep[rider] is set.
typedef struct {
  int low, n[RIDERS];
  mask keep[RIDERS];
  int channel;
  int exponent[RIDERS]; // with SCALED: the power of two that the values lack, the filter's aside
} Crop;

// Bit i is set if i << low is less than the limit.
INLINE mask below(int limit, int low) {
  const int bits = (max(limit, 0) + (1 << low) - 1) >> low;
  return bits >= 8 * (int)sizeof(mask) ? ~(mask)0 : ((mask)1 << bits) - 1;
}

// Bit i is set if decimation keeps y[n + (i << low)].
INLINE mask undropped(int n, int low) {
  mask bits = 0;
  UNROLL for (int i = 0; i < E; i++) bits |= (mask)((uint)(n + (i << low)) % DECIMATION == 0) << i;
  return DECIMATION == 1 ? ~(mask)0 : bits;
}

// The number of a value that counts, among the launch's output samples.
INLINE int output_number(int n) { return (uint)n / DECIMATION; }

INLINE Crop crop_at(const Span span, global const uint *peaks, int transform, int position, int low) {
  const Place place = place_of(span, transform);
  Crop crop;
  crop.low = low;
  crop.channel = place.channel;
  UNROLL for (int rider = 0; rider < RIDERS; rider++) {
    const int n = sample_at(span, place, position) + rider * span.hop;
    crop.n[rider] = n;
    crop.keep[rider] = ~below(span.overlap - position, low) & below(span.count - n, low) & undropped(n, low);
    crop.exponent[rider] = SCALED ? segment_exponent(span, peaks, transform, rider) + span.exponent : 0;
  }
  return crop;
}
