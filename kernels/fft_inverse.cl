// The `fft` method, second half: transforms the plane back and emits the unaliased samples.
// It starts at the plane's end, which was written last and may still be in the cache.
#include "lib/output.cl"
#include "lib/spectrum.cl"

FFT_KERNEL fft_inverse(global const cplx_pair *restrict plane, const Span span,
                       global const cplx *restrict roots, OUTPUT) {
  local cplx cells[CELLS];
  Fft fft;
  start_fft(&fft, cells, roots);
  const int stride = get_num_groups(0) * SEGMENTS;
  int top = span.transforms * span.filters - 1 - get_group_id(0) * SEGMENTS;
  cplx next[E], v[E], earlier[E];
  load_spectrum(next, spectrum_at(plane, max(top - fft.slot, 0), fft.item), 0, PREFETCH);

  for (; top >= 0; top -= stride) {
    // A slot that is left without work repeats spectrum 0, and keeps none of it.
    const int index = max(top - fft.slot, 0);
    const int transform = top < fft.slot ? span.transforms : index / span.filters;
    UNROLL for (int i = 0; i < PREFETCH; i++) v[i] = next[i];
    load_spectrum(v, spectrum_at(plane, index, fft.item), PREFETCH, E);
    if (top >= stride) {
      load_spectrum(next, spectrum_at(plane, max(index - stride, 0), fft.item), 0, PREFETCH);
    }
    begin_inverse(&fft, v, 0);
    synchronise(T);
    end_inverse(&fft, v, false);
    if (REACH) fetch_earlier(&fft, v, earlier, 2 * REACH);
    emit(ROW(index % span.filters), window_at(span, transform, fft.item, LOG_T), v,
         REACH ? earlier : v);
  }
}
