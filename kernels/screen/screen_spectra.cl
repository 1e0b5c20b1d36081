// Turns segments, or filters, into spectra in half precision. A work-group takes one row of N points.
// Each spectrum is divided by half its transform's L2 norm, which leaves an rms of 2 whatever the
// data. The binary logarithm of that norm is the transform's size.
//
// A transform of several rows has been through its passes over columns, and comes here twice: first
// to have its rows measured. A spectrum is in bit-reversed order, with four values in each cell of
// 16 bytes: their real parts, then their imaginary parts.
#include "lib/fft.cl"
#include "lib/input.cl"
#include "screen/halves.cl"
#include "screen/order.cl"

// The size of a work-item's values. Their squares might be out of range.
INLINE float size_of(const cplx *v) {
  real largest = SMALLEST_NORMAL, energy = 0;
  UNROLL for (int i = 0; i < E; i++) largest = fmax(largest, fmax(fabs(v[i].x), fabs(v[i].y)));
  const int exponent = min(ilogb(largest), BIAS - 1);
  const real factor = ldexp((real)1, -exponent);
  UNROLL for (int i = 0; i < E; i++) energy += dot(factor * v[i], factor * v[i]);
  return exponent + log2((float)energy) / 2;
}

// The size of 16 things together. Silence has minus infinity, and a NaN stays.
INLINE float size_of_16(local const float *sizes) {
  float largest = -2 * BIAS, energy = 0;
  UNROLL for (int i = 0; i < 16; i++) largest = fmax(largest, sizes[i]);
  UNROLL for (int i = 0; i < 16; i++) energy += exp2(2 * (sizes[i] - largest));
  return largest + log2(energy) / 2;
}

INLINE float size_of_all(local float *shown, float mine) {
  const int item = get_local_id(0);
  shown[item] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item < 16) shown[T + item] = size_of_16(shown + 16 * item);
  barrier(CLK_LOCAL_MEM_FENCE);
  return size_of_16(shown + T);
}

// Moves a filter's output 2047.5 samples forward, since stages.cl counts time from there.
INLINE cplx advanced(cplx z, uint frequency, int length) {
  const float half_turns = (float)(frequency * 4095 & (2 * length - 1)) / length;
  return multiply(z, (cplx)(cospi(half_turns), sinpi(half_turns)));
}

// T is 256. The launch's transforms are stored from number `first` on.
FFT_KERNEL screen_spectra(INPUT, SPAN, global const cplx *restrict roots, int log_rows, int measuring,
                          int are_filters, global float *row_sizes, int first,
                          global uint4 *restrict spectra, global float *sizes) {
  local cplx cells[CELLS];
  local float shown[T + 16];
  Fft fft;
  start_fft(&fft, cells, roots);
  const int rows = 1 << log_rows, index = get_group_id(0), row = index & (rows - 1);
  cplx v[E];
  load_segment(v, signal, span, peaks, index, fft.item, LOG_T);
  amplify(v, gain);

  const float measured = rows == 1 || measuring ? size_of(v)
                         : fft.item < rows      ? row_sizes[index - row + fft.item] - log_rows / 2.0f
                                                : -INFINITY;
  const float size = size_of_all(shown, measured), limited = clamp(size, 2.0f - BIAS, BIAS - 2.0f);
  if (measuring) {
    if (fft.item == 0) row_sizes[index] = size;
    return;
  }
  if (fft.item == 0 && row == 0) sizes[first + (index >> log_rows)] = isfinite(size) ? limited : size;
  amplify(v, ldexp((real)exp2(floor(limited) - limited), 1 - (int)floor(limited)));
  forward_fft(&fft, v);

  if (are_filters) {
    const uint lowest = reversed(row * T + fft.item, 16) >> (8 - log_rows);
    UNROLL for (int i = 0; i < E; i++) v[i] = advanced(v[i], lowest + reversed(i, LOG_E) * T * rows, N * rows);
  }
  global uint4 *cell = spectra + (((size_t)first * rows + index) * T + fft.item) * (E / 4);
  UNROLL for (int i = 0; i < E; i += 4) {
    cell[i / 4] = (uint4)(halves_of(v[i].x, v[i + 1].x), halves_of(v[i + 2].x, v[i + 3].x),
                          halves_of(v[i].y, v[i + 1].y), halves_of(v[i + 2].y, v[i + 3].y));
  }
}
