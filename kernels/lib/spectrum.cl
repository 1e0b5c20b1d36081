// A spectrum in device memory. Pair number item + T * i holds a work-item's values 2i and 2i + 1,
// so that neighbours read neighbouring pairs.
//
// Build options:
//   PREFETCH   how many of a work-item's values are loaded ahead of their turn: even, 0 to E
#include "lib/fft.cl"

INLINE global const cplx_pair *spectrum_at(global const cplx_pair *spectra, size_t index, int item) {
  return spectra + index * (N / 2) + item;
}

// Loads the values from `from` up to `to`.
INLINE void load_spectrum(cplx *v, global const cplx_pair *spectrum, const int from, const int to) {
  UNROLL for (int i = 0; i < E; i += 2) {
    if (i < from || i >= to) continue;
    const cplx_pair pair = spectrum[i / 2 * T];
    v[i] = pair.xy;
    v[i + 1] = pair.zw;
  }
}

INLINE void store_spectrum(global cplx_pair *spectra, size_t index, int item, const cplx *v) {
  global cplx_pair *spectrum = spectra + index * (N / 2) + item;
  UNROLL for (int i = 0; i < E; i += 2) spectrum[i / 2 * T] = (cplx_pair)(v[i], v[i + 1]);
}

// Begins the inverse transform of x times a filter's spectrum. The first PREFETCH values of that
// are in h already. Those of the next filter are fetched last, when v's registers are free.
INLINE void begin_filter(Fft *fft, cplx *v, const cplx *x, cplx *h, global const cplx_pair *filter,
                         global const cplx_pair *next) {
  load_spectrum(h, filter, PREFETCH, E);
  multiply_into_stage_0(v, x, h);
  begin_inverse(fft, v, 1);
  load_spectrum(h, next, 0, PREFETCH);
}
