// The `fft` method, first half: transforms the segments and writes their product with each filter
// to the plane, as spectrum number transform * filters + filter.
#include "lib/deal.cl"
#include "lib/span.cl"
#include "lib/spectrum.cl"

FFT_KERNEL fft_multiply(global const sample *restrict signal, real gain, const Span span,
                        global const cplx *restrict roots, global const cplx_pair *restrict spectra,
                        global cplx_pair *restrict plane) {
  local cplx cells[CELLS];
  Fft fft;
  start_fft(&fft, cells, roots);

  for (Hand hand = first_hand(span.transforms, span.filters); hand.first < hand.end;
       hand = next_hand(hand, span.filters)) {
    const int transform = hand.tile * SEGMENTS + fft.slot;
    cplx x[E], v[E];
    load_segment(x, signal, span, transform, fft.item, LOG_T);
    amplify(x, gain);
    forward_fft(&fft, x);

    for (int filter = hand.first; filter < hand.end && transform < span.transforms; filter++) {
      load_spectrum(v, spectrum_at(spectra, span.first_filter + filter, fft.item), 0, E);
      UNROLL for (int i = 0; i < E; i++) v[i] = multiply(x[i], v[i]);
      store_spectrum(plane, (size_t)transform * span.filters + filter, fft.item, v);
    }
  }
}
