// The way in: from the signal, as it is stored, to a transform's values.
//
// Build options:
//   STORED           the type of a sample's part in memory: float, double, short, char or uchar
//   COMPLEX_SIGNAL   a sample has two parts
//   FULL_SCALE       for integers: the value that stands for 1
//   MIDDLE           for integers: the value that stands for 0
#include "lib/scale.cl"

#if COMPLEX_SIGNAL
typedef VECTOR(STORED, 2) stored;
typedef cplx sample;
#else
typedef STORED stored;
typedef real sample;
#endif

#define INPUT global const stored *restrict signal, real gain

INLINE real part_of(STORED x) {
#ifdef FULL_SCALE
  return (real)(x - MIDDLE) * ((real)1 / FULL_SCALE);
#elif SCALED && !NORMALISED
  // A float for double arithmetic. A subnormal one is a whole number of 2^-149.
  const int size = as_int(x) & INT_MAX;
  return size < 0x800000 ? (as_int(x) < 0 ? -size : size) * CONSTANT(0x1p-149) : x;
#else
  return x;
#endif
}

INLINE sample sample_of(stored x) {
#if COMPLEX_SIGNAL
  return (cplx)(part_of(x.x), part_of(x.y));
#else
  return part_of(x);
#endif
}

// samples[i] <- signal[start + (i << low)], or zero where the signal has none.
INLINE void load_samples(sample *samples, global const stored *signal, int length, int start, int low) {
  global const stored *from = signal + start;
  if (start >= 0 && start + ((E - 1) << low) < length) {
    UNROLL for (int i = 0; i < E; i++) samples[i] = sample_of(from[i << low]);
  } else {
    UNROLL for (int i = 0; i < E; i++) {
      samples[i] = (uint)(start + (i << low)) < (uint)length ? sample_of(from[i << low]) : (sample)(0);
    }
  }
}

// v[i] <- the transform's input at position + (i << low).
INLINE void load_segment(cplx *v, global const stored *signal, const Span span, global const uint *peaks,
                         int transform, int position, int low) {
  const Place place = place_of(span, transform);
  const int start = span.first + sample_at(span, place, position);
  signal += span.signal_offset + place.channel * span.signal_pitch;
#if COMPLEX_SIGNAL
  load_samples(v, signal, span.signal_length, start, low);
#else
  real re[E], im[E];
  load_samples(re, signal, span.signal_length, start, low);
  if (RIDERS == 2) load_samples(im, signal, span.signal_length, start + span.hop, low);
  UNROLL for (int i = 0; i < E; i++) v[i] = (cplx)(re[i], RIDERS == 2 ? im[i] : 0);
#endif
#if SCALED && NORMALISED
  const int of_x = segment_exponent(span, peaks, transform, 0);
  const int of_y = segment_exponent(span, peaks, transform, RIDERS - 1);
  UNROLL for (int i = 0; i < E; i++) v[i] = (cplx)(scaled(v[i].x, -of_x), scaled(v[i].y, -of_y));
#endif
}

INLINE void amplify(value *v, real gain) {
  if (gain != 1) {
    UNROLL for (int i = 0; i < E; i++) v[i] = value_of(gain * v[i].x, gain * v[i].y);
  }
}
