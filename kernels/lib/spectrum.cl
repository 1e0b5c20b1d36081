// A spectrum in device memory. Pair number item + T * i holds a work-item's values 2i and 2i + 1,
// so that neighbours read neighbouring pairs.
//
// Build options:
//   PREFETCH   how many of a work-item's values are loaded ahead of their turn: even, 0 to E
#include "lib/fft.cl"

// A filter's spectrum holds complex numbers; the plane of the `fft` method holds values.
#define SPECTRUM_AT(spectra, index, item) ((spectra) + (size_t)(index) * (N / 2) + (item))

// Loads v[from] up to v[to].
#define LOAD_SPECTRUM(pair_type, v, spectrum, from, to) \
  UNROLL for (int i = 0; i < E; i += 2) {               \
    if (i < (from) || i >= (to)) continue;              \
    const pair_type pair = (spectrum)[i / 2 * T];       \
    v[i] = pair.xy;                                     \
    v[i + 1] = pair.zw;                                 \
  }

INLINE void load_filter(cplx *h, global const cplx_pair *spectrum, const int from, const int to) {
  LOAD_SPECTRUM(cplx_pair, h, spectrum, from, to)
}

INLINE void load_product(value *v, global const value_pair *spectrum, const int from, const int to) {
  LOAD_SPECTRUM(value_pair, v, spectrum, from, to)
}

INLINE void store_spectrum(global value_pair *spectrum, const value *v) {
  UNROLL for (int i = 0; i < E; i += 2) {
    value_pair pair;
    pair.xy = v[i];
    pair.zw = v[i + 1];
    spectrum[i / 2 * T] = pair;
  }
}

// Begins the inverse transform of x times a filter's spectrum. The first PREFETCH values of that
// are in h already. Those of the next filter are fetched last, when v's registers are free.
INLINE void begin_filter(Fft *fft, value *v, const value *x, cplx *h, global const cplx_pair *filter,
                         global const cplx_pair *next) {
  load_filter(h, filter, PREFETCH, E);
  multiply_into_stage_0(v, x, h);
  begin_inverse(fft, v, 1);
  load_filter(h, next, 0, PREFETCH);
}
