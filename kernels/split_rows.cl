// The middle of a split transform: takes each row of the segments to its spectrum, multiplies by
// the same row of each filter, and writes the row's inverse transform to the plane, in block
// transform * filters + filter. The segments follow the plane in its buffer.
#include "lib/columns.cl"
#include "lib/deal.cl"
#include "lib/span.cl"
#include "lib/spectrum.cl"

FFT_KERNEL split_rows(global cplx *restrict plane, long segments, const Span span, int rows,
                      global const cplx *restrict roots, global const cplx_pair *restrict spectra) {
  local cplx cells[CELLS] __attribute__((aligned(16)));
  Fft fft;
  start_fft(&fft, cells, roots);

  // Neighbouring work-groups take the same row of different segments, and so share its spectra.
  const int all_rows = span.transforms * rows;
  for (Deal hand = deal(all_rows, span.filters); next_tile(&hand);) {
    const int index = hand.tile * SEGMENTS + fft.slot, last = all_rows - 1;
    const int transform = min(index, last) % span.transforms, row = min(index, last) / span.transforms;
    global const cplx_pair *bank = spectrum_at(spectra, (size_t)span.first_filter * rows + row, fft.item);
    cplx x[E], h[E], v[E];
    load_column(x, plane + segments + ((size_t)transform * rows + row) * N + fft.item, LOG_N - LOG_E);
    load_spectrum(h, spectrum_at(bank, (size_t)hand.first * rows, 0), 0, PREFETCH);
    forward_fft(&fft, x);

    for (int filter = hand.first; filter < hand.end; filter++) {
      filter_segment(&fft, v, x, h, spectrum_at(bank, (size_t)filter * rows, 0),
                     spectrum_at(bank, (size_t)min(filter + 1, hand.end - 1) * rows, 0));
      const size_t to = ((size_t)transform * span.filters + filter) * rows + row;
      if (index <= last) store_column(plane + to * N + fft.item, LOG_N - LOG_E, v);
    }
  }
}
