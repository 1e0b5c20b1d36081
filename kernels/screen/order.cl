// Spectra are in bit-reversed order: the frequency at a position is that position, reversed.
#include "lib/numbers.cl"

INLINE int reversed(int number, const int bits) {
  int result = 0;
  UNROLL for (int bit = 0; bit < bits; bit++) result |= (number >> bit & 1) << (bits - 1 - bit);
  return result;
}
