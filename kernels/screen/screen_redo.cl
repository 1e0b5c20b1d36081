// Redoes marked pairs with the arithmetic of shared_memory.cl. The host does not know how many
// there are. If they are more than the list holds, this does every pair, one bundle at a time.
#include "lib/deal.cl"
#include "lib/emit_lanes.cl"
#include "lib/load_lanes.cl"
#include "lib/spectrum.cl"

FFT_KERNEL screen_redo(INPUT, SPAN, global const cplx *restrict roots, global const cplx_pair *restrict spectra,
                       global const uint *restrict tally, global const uint *restrict list, uint capacity, OUTPUT) {
  local value cells[CELLS];
  Fft fft;
  start_fft(&fft, cells, roots);
  const bool listed = *tally <= capacity;
  const int count = listed ? *tally : BUNDLES(span), turns = listed ? 1 : span.filters;

  for (Hand hand = first_hand(count, turns); hand.end; hand = next_hand(hand, turns)) {
    // A slot that is left without work takes a bundle that lies past the end.
    const int index = bundle_of(hand, fft.slot);
    const uint mark = index >= count ? BUNDLES(span) * span.filters : listed ? list[index] : index * span.filters;
    const int bundle = mark / span.filters, first = mark % span.filters;
    global const cplx_pair *bank = SPECTRUM_AT(spectra, span.first_filter + first, fft.item);
    Crop crops[LANES];
    value x[E], v[E];
    cplx h[E];
    load_lanes(x, signal, span, peaks, bundle, fft.item);
    load_filter(h, SPECTRUM_AT(bank, hand.first, 0), 0, PREFETCH);
    find_crops(crops, span, peaks, bundle, fft.item);
    amplify(x, gain);
    forward_fft(&fft, x);
    for (int turn = hand.first; turn < hand.end; turn++) {
      begin_filter(&fft, v, x, h, SPECTRUM_AT(bank, turn, 0), SPECTRUM_AT(bank, min(turn + 1, hand.end - 1), 0));
      synchronise(T);
      end_inverse(&fft, v, false);
      emit_lanes(&fft, span, ROW(first + turn, 0), crops, v);
    }
  }
}
