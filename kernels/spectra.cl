// Turns rows of N taps into their spectra times `scale`, in place. One work-group takes one row.
#include "lib/spectrum.cl"

FFT_KERNEL spectra(global cplx *rows, global const cplx *restrict roots, real scale) {
  local cplx cells[CELLS];
  Fft fft;
  start_fft(&fft, cells, roots);
  cplx v[E];
  UNROLL for (int i = 0; i < E; i++) v[i] = scale * rows[(size_t)get_group_id(0) * N + fft.item + i * T];
  barrier(CLK_GLOBAL_MEM_FENCE);
  forward_fft(&fft, v);
  store_spectrum(SPECTRUM_AT((global cplx_pair *)rows, get_group_id(0), fft.item), v);
}
