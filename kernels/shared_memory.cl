// The `shared` method. A work-group transforms its segments once and keeps their spectra in
// registers; for each filter it multiplies, transforms back and emits the unaliased samples.
#include "lib/deal.cl"
#include "lib/output.cl"
#include "lib/spectrum.cl"
#include "lib/stagger.cl"

FFT_KERNEL shared_memory(global const sample *restrict signal, real gain, const Span span,
                         global const cplx *restrict roots, global const cplx_pair *restrict spectra,
                         OUTPUT) {
  local cplx cells[CELLS];
  Fft fft;
  start_fft(&fft, cells, roots);
  global const cplx_pair *bank = spectrum_at(spectra, span.first_filter, fft.item);
  const bool late = runs_late(fft.item);

  Hand hand = first_hand(span.transforms, span.filters);
  cplx x[E], h[E], v[E], earlier[E];
  load_segment(x, signal, span, hand.tile * SEGMENTS + fft.slot, fft.item, LOG_T);
  load_spectrum(h, spectrum_at(bank, hand.first, 0), 0, PREFETCH);

  for (; hand.first < hand.end; hand = next_hand(hand, span.filters)) {
    const int transform = hand.tile * SEGMENTS + fft.slot;
    const Window window = window_at(span, transform, fft.item, LOG_T);
    amplify(x, gain);
    forward_fft(&fft, x);

    // Without STAGGER nobody is late: each turn begins a filter, waits, and ends the same filter.
    for (int filter = hand.first; filter < hand.end + late; filter++) {
      const bool begins = !late || filter < hand.end, last = filter + 1 == hand.end;
      if (begins) {
        begin_filter(&fft, v, x, h, spectrum_at(bank, filter, 0), spectrum_at(bank, last ? 0 : filter + 1, 0));
        if (last && hand.left) load_segment(x, signal, span, not_hoisted(transform + SEGMENTS), fft.item, LOG_T);
      }
      if (!late) meet();
      if (!late || filter > hand.first) {
        const Row row = ROW(filter - late);
        end_inverse(&fft, v, late && begins);
        if (REACH) fetch_earlier(&fft, v, earlier, 2 * REACH);
        emit(row, window, v, REACH ? earlier : v);
      }
      if (late && begins) meet();
    }
  }
}
