// What a launch computes, and how the signal is cut into segments.
//
// Build options:
//   COMPLEX_SIGNAL   the signal has imaginary parts
//   PAIRED           signal and filters are real: two neighbouring segments ride in one transform
#include "lib/butterflies.cl"

#if COMPLEX_SIGNAL
typedef cplx sample;
#else
typedef real sample;
#endif

// y[n] = sum over k of h[k] * signal[first + n - k] for n < count, and for each filter h.
// Segment s covers y from s * hop - overlap on, and its first `overlap` samples are aliased.
typedef struct {
  int signal_length, first, count;
  int overlap, hop;
  int transforms; // for each filter
  int first_filter, filters;
} Span;

// The n of a position in a transform. Its partner, if PAIRED, is a hop further on.
INLINE int sample_at(const Span span, int transform, int position) {
  return transform * (PAIRED ? 2 : 1) * span.hop - span.overlap + position;
}

// samples[i] <- signal[start + (i << low)], or zero where the signal has none.
INLINE void load_samples(sample *samples, global const sample *signal, int length, int start, int low) {
  global const sample *from = signal + start;
  if (start >= 0 && start + ((E - 1) << low) < length) {
    UNROLL for (int i = 0; i < E; i++) samples[i] = from[i << low];
  } else {
    UNROLL for (int i = 0; i < E; i++) {
      samples[i] = (uint)(start + (i << low)) < (uint)length ? from[i << low] : (sample)(0);
    }
  }
}

// v[i] <- the transform's input at position + (i << low).
INLINE void load_segment(cplx *v, global const sample *signal, const Span span, int transform,
                         int position, int low) {
  const int start = span.first + sample_at(span, transform, position);
#if COMPLEX_SIGNAL
  load_samples(v, signal, span.signal_length, start, low);
#else
  real re[E], im[E];
  load_samples(re, signal, span.signal_length, start, low);
  if (PAIRED) load_samples(im, signal, span.signal_length, start + span.hop, low);
  UNROLL for (int i = 0; i < E; i++) v[i] = (cplx)(re[i], PAIRED ? im[i] : 0);
#endif
}

INLINE void amplify(value *v, real gain) {
  if (gain != 1) {
    UNROLL for (int i = 0; i < E; i++) v[i] = value_of(gain * v[i].x, gain * v[i].y);
  }
}
