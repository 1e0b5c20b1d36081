// A method for 'ols sweep --kernel': the convolution summed directly, in the time domain. Its work
// grows with the taps, so it is the one to beat for short filters.
//
// A work-group takes a stretch of one channel through up to FILTERS filters. It passes over the
// taps in tiles, and keeps each tile and the signal under it in local memory. A work-item holds
// the sums of RUN neighbouring samples for all of those filters in registers, so that a value read
// from local memory serves many products, and it stores each run with one wide write.
//
// These lines set the launch. They must agree with RUN, FILTERS and GROUP below.
//
// global: ceil_div(length, 128 * max(2, 16 / sample_bytes)) * ceil_div(filter_count, 8) * 128, channel_count
// local: 128
// reach: 1

#define GROUP 128
#define FILTERS 8
#define RUN (COMPLEX || DOUBLE ? 2 : 4)
#define TAP_TILE 128

// A step that needs a sample's neighbours costs one more sum at each end of a run.
#define SUMS (RUN + 2 * REACH)

// The signal under a tile of taps goes this far beyond the samples that the runs start at.
#define MARGIN (RUN + 2 * REACH)

// The samples that each work-item brings into local memory, at most.
#define LOADS (RUN + (TAP_TILE + MARGIN + GROUP - 1) / GROUP)

// Their alignment lets the compiler use wide loads.
typedef struct { sample at[RUN]; } __attribute__((aligned(16))) sample_run;
typedef struct { sample of[FILTERS]; } __attribute__((aligned(16))) tap_row;

// A run of results, and the vector that stores it at once.
#if DOUBLE
#define VECTOR(n) double##n
#else
#define VECTOR(n) float##n
#endif
#if RUN * (1 + COMPLEX_RESULT) == 2
typedef VECTOR(2) result_vector;
#elif RUN * (1 + COMPLEX_RESULT) == 4
typedef VECTOR(4) result_vector;
#else
typedef VECTOR(8) result_vector;
#endif
typedef union { result at[RUN]; result_vector all; } result_run;

#define INLINE static inline __attribute__((always_inline))

INLINE sample multiply_add(sample h, sample x, sample sum) {
#if COMPLEX
  return (sample)(fma(-h.y, x.y, fma(h.x, x.x, sum.x)), fma(h.y, x.x, fma(h.x, x.y, sum.y)));
#else
  return fma(h, x, sum);
#endif
}

// Adds a tile of taps to the sums. `filters` is a constant in each call, so the loops unroll.
INLINE void add_tile(sample sums[FILTERS][SUMS], int filters, local const sample_run *window,
                     local const tap_row *taps, int tap_count) {
  for (int k = 0; k < tap_count; k += RUN, window++) {
    sample x[RUN + SUMS - 1];
#pragma unroll
    for (int i = 0; i < RUN + SUMS - 1; i++) x[i] = window[i / RUN].at[i % RUN];
#pragma unroll
    for (int j = 0; j < RUN; j++) {
#pragma unroll
      for (int f = 0; f < FILTERS; f++) {
        if (f >= filters) continue;
        sample h = taps[k + j].of[f];
#pragma unroll
        for (int i = 0; i < SUMS; i++) sums[f][i] = multiply_add(h, x[i + j], sums[f][i]);
      }
    }
  }
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void convolve(global const sample *signal, int length, global const sample *taps, int tap_count,
              int past, global result *out, long pitch, int filter_count, int channel_count) {
  local sample_run window[LOADS * GROUP / RUN];
  local tap_row tile[TAP_TILE];

  // Work-groups that read the same stretch are neighbours, so that it comes from the cache.
  const int batches = (filter_count + FILTERS - 1) / FILTERS, group = get_group_id(0);
  const int item = get_local_id(0);
  const int start = group / batches * GROUP * RUN;
  const int first_filter = group % batches * FILTERS;
  const int filters = min(FILTERS, filter_count - first_filter);
  const long channel = get_global_id(1);
  signal += channel * pitch;
  taps += (long)first_filter * tap_count;
  out += (channel * filter_count + first_filter) * pitch;

  sample sums[FILTERS][SUMS];
#pragma unroll
  for (int i = 0; i < FILTERS * SUMS; i++) sums[i / SUMS][i % SUMS] = 0;

  // The taps are read backwards, so that taps and samples are walked in the same direction.
  for (int done = 0; done < tap_count; done += TAP_TILE) {
    const int left = tap_count - done;
    const int count = min(TAP_TILE, (left + RUN - 1) / RUN * RUN);
    // All of a work-item's loads are issued before it waits for any.
    sample x[LOADS];
#pragma unroll
    for (int j = 0; j < LOADS; j++) {
      const int i = j * GROUP + item, n = start - past - REACH + done + i;
      x[j] = i < GROUP * RUN + count + MARGIN && n >= 0 && n < length ? signal[n] : (sample)0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = item; i < count * FILTERS; i += GROUP) {
      const int k = i / FILTERS, f = i % FILTERS;
      tile[k].of[f] = k < left && f < filters ? taps[f * tap_count + left - 1 - k] : (sample)0;
    }
#pragma unroll
    for (int j = 0; j < LOADS; j++) ((local sample *)window)[j * GROUP + item] = x[j];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (filters > 4) add_tile(sums, FILTERS, window + item, tile, count);
    else if (filters > 2) add_tile(sums, 4, window + item, tile, count);
    else if (filters > 1) add_tile(sums, 2, window + item, tile, count);
    else add_tile(sums, 1, window + item, tile, count);
  }

  // A row is padded to a multiple of 32 samples, so a run that starts in it can be stored whole.
  const int n = start + item * RUN;
#pragma unroll
  for (int f = 0; f < FILTERS; f++) {
    if (f >= filters || n >= length) continue;
    result_run run;
#pragma unroll
    for (int i = 0; i < RUN; i++) {
      run.at[i] = finish(sums[f][i], sums[f][i + REACH], sums[f][i + 2 * REACH],
                         first_filter + f, n + i);
    }
    *(global result_vector *)(out + f * pitch + n) = run.all;
  }
}
