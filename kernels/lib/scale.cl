// Keeps tiny and huge data in range; scale/Scaling.java explains when and why. Everything here works
// on bit patterns, since a device may treat subnormal numbers as zeros.
//
// Build options:
//   SCALED       each segment is divided by a power of two, and the results are multiplied again
//   NORMALISED   with SCALED: that power is the segment's own, from peaks.cl; otherwise it is 1
#include "lib/span.cl"

#if DOUBLE
typedef ulong word;
#define AS_WORD as_ulong
#define AS_REAL as_double
#define FRACTION_BITS 52
#define BIAS 1023
#define SMALLEST_NORMAL DBL_MIN
#else
typedef uint word;
#define AS_WORD as_uint
#define AS_REAL as_float
#define FRACTION_BITS 23
#define BIAS 127
#define SMALLEST_NORMAL FLT_MIN
#endif
#define WORD_BITS (8 * (int)sizeof(word))

// x times 2 to a power, rounded to the nearest number.
INLINE real scaled(real x, int exponent) {
  const word bits = AS_WORD(x), size = bits << 1 >> 1, one = (word)1 << FRACTION_BITS;
  const int infinite = 2 * BIAS + 1, field = size >> FRACTION_BITS;
  const int up = field ? 0 : (int)clz(size) - (WORD_BITS - 1 - FRACTION_BITS);
  const word fraction = (size << up) & (one - 1);
  const int wanted = min(max(field, 1) - up + exponent, infinite);
  const int down = clamp(1 - wanted, 1, FRACTION_BITS + 2);
  const word subnormal = (one + fraction + ((word)1 << (down - 1))) >> down;
  const word normal = (word)wanted << FRACTION_BITS | (wanted < infinite ? fraction : 0);
  return size == 0 || field == infinite ? x : AS_REAL((bits ^ size) | (wanted > 0 ? normal : subnormal));
}

INLINE cplx scaled_pair(cplx z, int exponent) { return (cplx)(scaled(z.x, exponent), scaled(z.y, exponent)); }

// The power of two that a segment is divided by: the exponent of its largest number.
INLINE int segment_exponent(const Span span, global const uint *peaks, int transform, int rider) {
#if SCALED && NORMALISED
  const uint key = peaks[min(transform, span.transforms - 1) * RIDERS + rider];
  return (int)(key >> (FRACTION_BITS + 32 - WORD_BITS)) - BIAS;
#else
  return 0;
#endif
}
