// Shifting the signal by a frequency f before a filter h gives the same as filtering it with
// h[k] exp(2 pi i f k), then multiplying output m by exp(-2 pi i f m). The host shifts the taps, and
// this turns the output back. A phase is a fraction of a cycle in 64 bits, so whole cycles drop out.
#include "lib/span.cl"

INLINE ulong phase_at(const Filter filter, ulong m) {
  return m * filter.frequency_high + mul_hi(m, filter.frequency_low);
}

// exp(2 pi i phase)
INLINE cplx turn_of(ulong phase) {
#if DOUBLE
  const real half_cycles = as_long(phase) * 0x1p-63;
#else
  const real half_cycles = as_int((uint)(phase >> 32)) * 0x1p-31f;
#endif
  return (cplx)(cospi(half_cycles), sinpi(half_cycles));
}

INLINE cplx turned(cplx y, cplx turn) { return (cplx)(fma(y.x, turn.x, NEGATED(y.y) * turn.y), fma(y.x, turn.y, y.y * turn.x)); }

// turns[i] <- what turns back the output whose phase is first + i * step. Three in four are
// products of two, since a sine costs ten times as much.
INLINE void find_turns(cplx *turns, ulong first, ulong step) {
  UNROLL for (int i = 0; i < E; i += 4) turns[i] = turn_of(0 - first - i * step);
  UNROLL for (int j = 1; j < 4 && j < E; j++) {
    const cplx further = turn_of(0 - j * step);
    UNROLL for (int i = 0; i < E; i += 4) turns[i + j] = turned(turns[i], further);
  }
}
