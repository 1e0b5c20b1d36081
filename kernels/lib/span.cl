// What a launch computes, and which segments each transform holds.
//
// Build options:
//   RIDERS       segments in a transform: 2 if signal and filters are real, and otherwise 1
//   CHANNELS     there may be more than one channel
#include "lib/butterflies.cl"

// y[n] = sum over k of h[k] * signal[first + n - k] for n < count, for each channel and filter h.
// Segment s covers y from s * hop - overlap on, and its first `overlap` samples are aliased.
// opencl/method/Arguments.java fills this in.
typedef struct {
  long signal_offset;
  int signal_length, first, count;
  int overlap, hop;
  int transforms; // of all channels, for each filter
  int first_filter, filters;
  // A plain launch of one channel reads nothing from here on.
  int per_channel; // transforms
  int filter_step; // channel c has the filters from first_filter + c * filter_step on
  int exponent;    // with SCALED: of a power of two that belongs to the gain
  int unused;
  long signal_pitch;
  long origin; // the number of the first output sample in the user's output
  long time;   // the number of y[0] in the full convolution of the user's whole signal
} Span;

// What a kernel may need to know of a filter, apart from its spectrum.
typedef struct {
  ulong frequency_high, frequency_low; // of its shift, in 2^-128 cycles for each sample
  int row;                             // in a channel's output
  int number;                          // in the user's bank
  int exponent;                        // its taps were divided by 2 to this power
  int unused;
} Filter;

// The parameters that describe a launch. `peaks` is for SCALED, and has a key for each segment.
// Kernels whose shortest launches matter take these last, since a GPU waits for each cache line of
// parameters that it reads.
#define SPAN const Span span, global const Filter *restrict filters, global const uint *restrict peaks

// A transform's channel, and its number there. One that lies past the last yields no sample.
typedef struct {
  int channel, transform;
} Place;

INLINE Place place_of(const Span span, int transform) {
  Place place = {0, transform};
  if (CHANNELS) {
    const bool spare = transform >= span.transforms;
    place.channel = spare ? 0 : (uint)transform / (uint)span.per_channel;
    place.transform = spare ? span.per_channel : transform - place.channel * span.per_channel;
  }
  return place;
}

// How many filters after the launch's first those of a transform's channel begin.
INLINE int own_filters(const Span span, int transform) {
  return place_of(span, transform).channel * span.filter_step;
}

// The n of a position in a transform. The second rider is a hop further on.
INLINE int sample_at(const Span span, const Place place, int position) {
  return place.transform * RIDERS * span.hop - span.overlap + position;
}
