// The `shared` method. A work-group transforms its segments once and keeps their spectra in
// registers; for each filter it multiplies, transforms back and emits the unaliased samples.
#include "lib/deal.cl"
#include "lib/output.cl"
#include "lib/spectrum.cl"

FFT_KERNEL shared_memory(global const sample *restrict signal, real gain, const Span span,
                         global const cplx *restrict roots, global const cplx_pair *restrict spectra, OUTPUT) {
  local cplx cells[CELLS] __attribute__((aligned(16)));
  Fft fft;
  start_fft(&fft, cells, roots);
  global const cplx_pair *bank = spectrum_at(spectra, span.first_filter, fft.item);

  for (Deal hand = deal(span.transforms, span.filters); next_tile(&hand);) {
    const int transform = hand.tile * SEGMENTS + fft.slot;
    const Window window = window_at(span, transform, fft.item, LOG_N - LOG_E);
    cplx x[E], h[E], v[E], earlier[E];
    load_segment(x, signal, span, gain, transform, fft.item, LOG_N - LOG_E);
    load_spectrum(h, spectrum_at(bank, hand.first, 0), 0, PREFETCH);
    forward_fft(&fft, x);

    for (int filter = hand.first; filter < hand.end; filter++) {
      const Row row = ROW(filter);
      filter_segment(&fft, v, x, h, spectrum_at(bank, filter, 0),
                     spectrum_at(bank, min(filter + 1, hand.end - 1), 0));
      if (REACH) fetch_earlier(&fft, v, earlier, 2 * REACH);
      emit(row, span, window, v, REACH ? earlier : v);
    }
  }
}
