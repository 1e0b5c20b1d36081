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

INLINE sample sample_or_zero(global const sample *signal, const Span span, uint at) {
  return at < (uint)span.signal_length ? signal[at] : (sample)(0);
}

// v[i] <- the transform's input at position + (i << low).
INLINE void load_segment(cplx *v, global const sample *signal, const Span span, real gain,
                         int transform, int position, int low) {
  const uint start = (uint)span.first + sample_at(span, transform, position);
  UNROLL for (int i = 0; i < E; i++) {
    const uint at = start + (i << low);
#if COMPLEX_SIGNAL
    v[i] = gain * sample_or_zero(signal, span, at);
#else
    v[i] = gain * (cplx)(sample_or_zero(signal, span, at),
                         PAIRED ? sample_or_zero(signal, span, at + span.hop) : 0);
#endif
  }
}
