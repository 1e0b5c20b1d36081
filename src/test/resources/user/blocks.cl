// Uses every setting: partial sums over two halves of the taps meet in scratch memory.
// passes: halves, convolve
// conv-lengths: 32, 64
// requires: tap_count < CONV_LENGTH
// scratch: 2 * length * filter_count * sample_bytes
// prepared: CONV_LENGTH * filter_count * sample_bytes
// prepare global: CONV_LENGTH, filter_count
// prepare local: 32
// halves global: length, filter_count, 2
// halves local: 16, 1, 2
kernel void prepare(global const sample *taps, int tap_count, global sample *padded) {
  int k = get_global_id(0), f = get_global_id(1);
  padded[f * CONV_LENGTH + k] = k < tap_count ? taps[f * tap_count + k] : 0;
}

kernel void halves(global const sample *signal, int length, global const sample *taps, int tap_count,
                   int past, global sample *out, long pitch, global sample *scratch) {
  int n = get_global_id(0), f = get_global_id(1), part = get_global_id(2);
  if (n >= length) return;
  sample sum = 0;
  for (int k = part; k < CONV_LENGTH; k += 2) {
    int i = n + tap_count - 1 - past - k;
    if (i >= 0 && i < length) sum += taps[f * CONV_LENGTH + k] * signal[i];
  }
  scratch[2 * (f * length + n) + part] = sum;
}

kernel void convolve(global const sample *signal, int length, global const sample *taps, int tap_count,
                     int past, global sample *out, long pitch, global const sample *scratch) {
  int n = get_global_id(0), f = get_global_id(1);
  if (n < length) out[f * pitch + n] = scratch[2 * (f * length + n)] + scratch[2 * (f * length + n) + 1];
}
