// Multiplies each row of a plane by a power of two, and finds its largest number before that.
// Each row has `shares` work-groups, and each of those writes one peak.
//
// Build options:
//   GROUP   work-items in a work-group, a power of two
#include "lib/numbers.cl"

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void rescale(global real *plane, long offset, long pitch, long count, int shares,
             global const int *restrict exponents, global real *restrict peaks) {
  local real largest[GROUP];
  const int item = get_local_id(0), row = get_group_id(0) / shares, share = get_group_id(0) % shares;
  global real *numbers = plane + offset + row * pitch;
  real peak = 0;
  for (long i = share * GROUP + item; i < count; i += shares * GROUP) {
    peak = fmax(peak, fabs(numbers[i]));
    numbers[i] = ldexp(numbers[i], exponents[row]);
  }
  largest[item] = peak;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item > 0) return;
  for (int i = 1; i < GROUP; i++) peak = fmax(peak, largest[i]);
  peaks[get_group_id(0)] = peak;
}
