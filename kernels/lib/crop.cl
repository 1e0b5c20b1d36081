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

// The number, among the launch's output samples, of the first that decimation keeps from y[n] on.
INLINE int first_kept(int n) { return DECIMATION == 1 ? n : (n - (n > 0)) / DECIMATION + (n > 0); }

// If y[n + (i << low)] is kept, its number is first_kept(n) plus this. So a work-item divides only once:
// this quotient and the remainder below are constants in all kernels but the last of a split transform.
INLINE int kept_before(int i, int low) { return (uint)(i << low) / DECIMATION; }

// Bit i is set if decimation keeps y[n + (i << low)].
INLINE mask undropped(int n, int low) {
  const uint gap = (uint)first_kept(n) * DECIMATION - n;
  mask bits = 0;
  UNROLL for (int i = 0; i < E; i++) bits |= (mask)((uint)(i << low) % DECIMATION == gap) << i;
  return DECIMATION == 1 ? ~(mask)0 : bits;
}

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
