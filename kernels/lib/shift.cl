// Shifting the signal by a frequency f before a filter h gives the same as filtering it with
// h[k] exp(2 pi i f k), then multiplying output m by exp(-2 pi i f m). The host shifts the taps, and
// this turns the output back. A phase is a fraction of a cycle in 64 bits, so whole cycles drop out.
#include "lib/span.cl"

INLINE ulong phase_at(const Filter filter, ulong m) {
  return m * filter.frequency_high + mul_hi(m, filter.frequency_low);
}

INLINE cplx turned_back(cplx y, ulong phase) {
#if DOUBLE
  const real half_cycles = as_long(phase) * 0x1p-63;
#else
  const real half_cycles = as_int((uint)(phase >> 32)) * 0x1p-31f;
#endif
  const real c = cospi(half_cycles), s = sinpi(half_cycles);
  return (cplx)(fma(y.x, c, y.y * s), y.y * c - y.x * s);
}
