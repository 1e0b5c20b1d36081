// Finds the largest number in each of `blocks` stretches of every row, as a key: the top 32 bits of
// its absolute value, which are in the order of the numbers. A key is 0 only if the number is.
//
// Stretch b covers `width` numbers from start + b * step on, as far as the row has them. It has
// `shares` work-groups, and its key must be 0 before the launch.
//
// Build options:
//   DOUBLE   the numbers are doubles
//   GROUP    work-items in a work-group

#if DOUBLE
typedef ulong word;
#define KEY(bits) ((uint)((bits) >> 32 & INT_MAX) | ((bits) << 1 != 0 && (bits) << 1 >> 33 == 0))
#else
typedef uint word;
#define KEY(bits) ((bits) & INT_MAX)
#endif

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void peaks(global const word *restrict numbers, long offset, long pitch, long length, long start, long step,
           long width, int blocks, int shares, global uint *keys) {
  local uint largest;
  const int item = get_local_id(0), stretch = get_group_id(0) / shares, share = get_group_id(0) % shares;
  if (item == 0) largest = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  global const word *row = numbers + offset + stretch / blocks * pitch;
  const long from = start + stretch % blocks * step, end = min(length, from + width);
  uint key = 0;
  for (long i = max(from, 0L) + share * GROUP + item; i < end; i += shares * GROUP) {
    const word bits = row[i];
    key = max(key, (uint)KEY(bits));
  }
  atomic_max(&largest, key);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item == 0) atomic_max(keys + stretch, largest);
}
