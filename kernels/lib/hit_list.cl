// A list of hits in device memory. opencl/HitBuffer.java reads it.
#include "lib/numbers.cl"

// With SCALED, the value lacks 2 to the power `exponent`, and the statistic DEGREE times that.
typedef struct {
  real statistic, re, im;
  int row, sample, exponent;
} Hit;

// The list starts with this. A count above the capacity says that hits were left out.
typedef struct {
  uint count, capacity;
} Head;

INLINE global Hit *hits_of(global Head *head) { return (global Hit *)(head + 1); }

// Counts some hits and returns the place of the first, which may be past the capacity.
INLINE uint reserve_hits(global Head *head, uint hits) {
  const uint at = atomic_add(&head->count, hits);
  if (at > INT_MAX) atomic_min(&head->count, (uint)INT_MAX); // so that it never wraps
  return at;
}
