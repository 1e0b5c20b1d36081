// The `fft` method, second half: transforms the plane back and emits the unaliased samples.
// It starts at the plane's end, which was written last and may still be in the cache.
#include "lib/emit_lanes.cl"
#include "lib/spectrum.cl"

FFT_KERNEL fft_inverse(global const value_pair *restrict plane, global const cplx *restrict roots, OUTPUT,
                       SPAN) {
  local value cells[CELLS];
  Fft fft;
  start_fft(&fft, cells, roots);
  const int stride = get_num_groups(0) * SEGMENTS;
  int top = BUNDLES(span) * span.filters - 1 - get_group_id(0) * SEGMENTS;
  value next[E], v[E];
  load_product(next, SPECTRUM_AT(plane, max(top - fft.slot, 0), fft.item), 0, PREFETCH);

  for (; top >= 0; top -= stride) {
    // A slot that is left without work repeats spectrum 0, as a bundle that lies past the end.
    const int index = max(top - fft.slot, 0);
    const int bundle = top < fft.slot ? BUNDLES(span) : index / span.filters;
    UNROLL for (int i = 0; i < PREFETCH; i++) v[i] = next[i];
    load_product(v, SPECTRUM_AT(plane, index, fft.item), PREFETCH, E);
    if (top >= stride) load_product(next, SPECTRUM_AT(plane, max(index - stride, 0), fft.item), 0, PREFETCH);
    begin_inverse(&fft, v, 0);
    synchronise(T);
    end_inverse(&fft, v, false);
    Crop crops[LANES];
    find_crops(crops, span, peaks, bundle, fft.item);
    emit_lanes(&fft, span, ROW(index % span.filters, OWN_FILTERS(span, bundle)), crops, v);
  }
}
