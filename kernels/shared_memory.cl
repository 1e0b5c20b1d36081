// The `shared` method. A work-group transforms its segments once and keeps their spectra in
// registers; for each filter it multiplies, transforms back and emits the unaliased samples.
#include "lib/deal.cl"
#include "lib/emit_lanes.cl"
#include "lib/load_lanes.cl"
#include "lib/spectrum.cl"
#include "lib/stagger.cl"

FFT_KERNEL shared_memory(INPUT, global const cplx *restrict roots, global const cplx_pair *restrict spectra,
                         OUTPUT, SPAN) {
  local value cells[CELLS];
  Fft fft;
  start_fft(&fft, cells, roots);
  global const cplx_pair *bank = SPECTRUM_AT(spectra, span.first_filter, fft.item);
  const bool late = runs_late(fft.item);

  Hand hand = first_hand(BUNDLES(span), span.filters);
  value x[E], v[E];
  cplx h[E];
  load_lanes(x, signal, span, peaks, bundle_of(hand, fft.slot), fft.item);
  load_filter(h, SPECTRUM_AT(bank, OWN_FILTERS(span, bundle_of(hand, fft.slot)) + hand.first, 0), 0, PREFETCH);

  for (; hand.end; hand = next_hand(hand, span.filters)) {
    Crop crops[LANES];
    find_crops(crops, span, peaks, bundle_of(hand, fft.slot), fft.item);
    const int own = crops[0].channel * span.filter_step;
    const int next_own = OWN_FILTERS(span, bundle_of(next_hand(hand, span.filters), fft.slot));
    amplify(x, gain);
    forward_fft(&fft, x);

    // Without STAGGER nobody is late: each turn begins a filter, waits, and ends the same filter.
    for (int filter = hand.first; filter < hand.end + late; filter++) {
      const bool begins = !late || filter < hand.end, last = filter + 1 == hand.end;
      if (begins) {
        begin_filter(&fft, v, x, h, SPECTRUM_AT(bank, own + filter, 0),
                     SPECTRUM_AT(bank, last ? next_own : own + filter + 1, 0));
        const Hand next = next_hand(hand, span.filters);
        if (last && next.end) {
          load_lanes(x, signal, span, peaks, not_hoisted(bundle_of(next, fft.slot)), fft.item);
        }
      }
      if (!late) meet();
      if (!late || filter > hand.first) {
        const Row row = ROW(filter - late, own);
        end_inverse(&fft, v, late && begins);
        emit_lanes(&fft, span, row, crops, v);
      }
      if (late && begins) meet();
    }
  }
}
