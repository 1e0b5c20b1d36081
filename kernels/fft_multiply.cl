// The `fft` method, first half: transforms the segments and writes their product with each filter
// to the plane, as spectrum number bundle * filters + filter.
#include "lib/deal.cl"
#include "lib/load_lanes.cl"
#include "lib/spectrum.cl"

FFT_KERNEL fft_multiply(INPUT, global const cplx *restrict roots, global const cplx_pair *restrict spectra,
                        global value_pair *restrict plane, SPAN) {
  local value cells[CELLS];
  Fft fft;
  start_fft(&fft, cells, roots);

  for (Hand hand = first_hand(BUNDLES(span), span.filters); hand.end; hand = next_hand(hand, span.filters)) {
    const int bundle = bundle_of(hand, fft.slot);
    const int first = span.first_filter + OWN_FILTERS(span, bundle);
    value x[E], v[E];
    cplx h[E];
    load_lanes(x, signal, span, peaks, bundle, fft.item);
    amplify(x, gain);
    forward_fft(&fft, x);

    for (int filter = hand.first; filter < hand.end && bundle < BUNDLES(span); filter++) {
      load_filter(h, SPECTRUM_AT(spectra, first + filter, fft.item), 0, E);
      UNROLL for (int i = 0; i < E; i++) v[i] = multiply(x[i], h[i]);
      store_spectrum(SPECTRUM_AT(plane, bundle * span.filters + filter, fft.item), v);
    }
  }
}
