// As split_rows.cl, for `count` marked pairs from number `first` of the list on. Each goes to one
// block of the plane. The segments come before the plane in its buffer.
#include "lib/columns.cl"
#include "lib/span.cl"
#include "lib/spectrum.cl"

FFT_KERNEL screen_redo_rows(global cplx *buffer, long plane, const Span span, int rows, global const cplx *restrict roots,
                     global const cplx_pair *restrict spectra, global const uint *restrict list, int first, int count) {
  local cplx cells[CELLS];
  Fft fft;
  start_fft(&fft, cells, roots);
  // A slot that is left without work repeats the last row, and stores nothing.
  const int index = get_group_id(0) * SEGMENTS + fft.slot, within = min(index, count * rows - 1), row = within % rows;
  const uint mark = list[first + within / rows];
  global const cplx_pair *filter =
      SPECTRUM_AT(spectra, (size_t)(span.first_filter + mark % span.filters) * rows + row, fft.item);
  cplx x[E], h[E], v[E];
  load_column(x, buffer + ((size_t)(mark / span.filters) * rows + row) * N + fft.item, LOG_T);
  load_filter(h, filter, 0, PREFETCH);
  forward_fft(&fft, x);
  begin_filter(&fft, v, x, h, filter, filter);
  synchronise(T);
  end_inverse(&fft, v, false);
  if (index == within) store_column(buffer + plane + (size_t)index * N + fft.item, LOG_T, v);
}
