// The middle of a split transform: takes each row of the segments to its spectrum, multiplies by
// the same row of each filter, and writes the row's inverse transform to the plane, in block
// transform * filters + filter. The segments follow the plane in its buffer.
#include "lib/columns.cl"
#include "lib/deal.cl"
#include "lib/span.cl"
#include "lib/spectrum.cl"

// Neighbouring slots take the same row of different transforms, and so share its spectra.
// A slot that is left without work repeats the last row, and stores nothing.
typedef struct {
  int transform, row;
  bool spare;
} Strip;

INLINE Strip strip_of(int batch, int slot, int transforms, int rows) {
  const int index = batch * SEGMENTS + slot, within = min(index, transforms * rows - 1);
  const Strip strip = {within % transforms, within / transforms, index != within};
  return strip;
}

FFT_KERNEL split_rows(global cplx *restrict plane, long segments, const Span span, int rows,
                      global const cplx *restrict roots, global const cplx_pair *restrict spectra) {
  local cplx cells[CELLS];
  Fft fft;
  start_fft(&fft, cells, roots);
#define ROW_AT(block, strip) (plane + ((size_t)(block) * rows + strip.row) * N + fft.item)
#define FILTER_AT(filter, strip) \
  SPECTRUM_AT(spectra, (size_t)(span.first_filter + own_filters(span, strip.transform) + (filter)) * rows + strip.row, \
              fft.item)

  Hand hand = first_hand(span.transforms * rows, span.filters);
  Strip here = strip_of(hand.batch, fft.slot, span.transforms, rows);
  cplx x[E], h[E], v[E];
  load_column(x, ROW_AT(here.transform, here) + segments, LOG_T);
  load_filter(h, FILTER_AT(hand.first, here), 0, PREFETCH);

  while (hand.end) {
    const Hand next = next_hand(hand, span.filters);
    const Strip there = strip_of(next.batch, fft.slot, span.transforms, rows);
    forward_fft(&fft, x);
    for (int filter = hand.first; filter < hand.end; filter++) {
      const bool last = filter + 1 == hand.end;
      begin_filter(&fft, v, x, h, FILTER_AT(filter, here),
                   last ? FILTER_AT(0, there) : FILTER_AT(filter + 1, here));
      if (last && next.end) load_column(x, ROW_AT(there.transform, there) + segments, LOG_T);
      synchronise(T);
      end_inverse(&fft, v, false);
      if (!here.spare) store_column(ROW_AT(here.transform * span.filters + filter, here), LOG_T, v);
    }
    hand = next;
    here = there;
  }
}
