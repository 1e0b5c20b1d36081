// Unscaled transforms of N points by T work-items, which swap values through local memory.
// In time, v[i] is sample item + T * i. In frequency, it is position item * E + i.
//
// Build options:
//   LOG_N      log2 of the length, at least 2 * LOG_E
//   SEGMENTS   transforms side by side in a work-group
//   BUFFERS    2 takes turns between two areas of local memory, which saves a barrier
//   NVIDIA     an exchange that stays within a warp waits for that warp alone
#include "lib/butterflies.cl"

#define N (1 << LOG_N)
#define T (N / E)
#define PASSES ((LOG_N + LOG_E - 1) / LOG_E)
#ifndef PADDING
#define PADDING 1
#endif
#define PAD(p) ((p) + PADDING * ((p) >> LOG_E)) // a spare cell in E keeps strided access off a single bank
#define CELLS (SEGMENTS * BUFFERS * PAD(N))
#define FFT_KERNEL kernel __attribute__((reqd_work_group_size(T * SEGMENTS, 1, 1))) void

typedef struct {
  int item, slot; // within the transform, and the transform within the work-group
  local cplx *cells;
  int area; // offset of the area in use
  cplx twiddles[PASSES][E / 2];
} Fft;

// The last pass holds the top LOG_E bits, and leaves out the stages that are already done.
INLINE int low_bit(int pass) { return pass < PASSES - 1 ? pass * LOG_E : LOG_N - LOG_E; }

INLINE void start_fft(Fft *fft, local cplx *cells, global const cplx *roots) {
  fft->item = get_local_id(0) % T;
  fft->slot = SEGMENTS > 1 ? get_local_id(0) / T : 0;
  fft->cells = cells + fft->slot * BUFFERS * PAD(N);
  fft->area = 0;
  constant_twiddles(fft->twiddles[0]);
  UNROLL for (int pass = 1; pass < PASSES; pass++) {
    load_pass_twiddles(fft->twiddles[pass], roots, fft->item, low_bit(pass));
  }
}

// Orders local memory among each aligned run of `items` work-items.
INLINE void synchronise(const int items) {
#if NVIDIA && !defined(NO_WARP)
  if (items <= 32) {
    asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
    return;
  }
#endif
  barrier(CLK_LOCAL_MEM_FENCE);
}

// Makes local memory safe to write, though others may still be reading the previous transform.
INLINE void claim_cells(Fft *fft) {
  if (BUFFERS == 2) fft->area ^= PAD(N);
  else synchronise(T);
}

INLINE local cplx *cells_of(const Fft *fft, int pass) {
  return fft->cells + fft->area + PAD(first_position(fft->item, low_bit(pass)));
}

// A work-item writes only the cells that it read last, so one barrier serves an exchange.
INLINE void exchange(const Fft *fft, cplx *v, const int from, const int to) {
  local cplx *mine = cells_of(fft, from), *next = cells_of(fft, to);
#if PADDING == 2
  if (from == 0) {
    UNROLL for (int i = 0; i < E; i += 2) *(local cplx_pair *)(mine + i) = (cplx_pair)(v[i], v[i + 1]);
  } else
#endif
  UNROLL for (int i = 0; i < E; i++) mine[PAD(i << low_bit(from))] = v[i];
  synchronise(1 << low_bit(from > to ? from : to));
#if PADDING == 2
  if (to == 0) {
    UNROLL for (int i = 0; i < E; i += 2) { const cplx_pair p = *(local cplx_pair *)(next + i); v[i] = p.xy; v[i + 1] = p.zw; }
  } else
#endif
  UNROLL for (int i = 0; i < E; i++) v[i] = next[PAD(i << low_bit(to))];
}

INLINE void forward_fft(Fft *fft, cplx *v) {
  UNROLL for (int pass = PASSES - 1; pass >= 0; pass--) {
    run_pass(v, fft->twiddles[pass], pass == 0, pass * LOG_E - low_bit(pass), true);
    if (pass == PASSES - 1) claim_cells(fft);
    if (pass > 0) exchange(fft, v, pass, pass - 1);
  }
}

// The inverse transform, from stage `first_stage` on.
INLINE void inverse_fft(Fft *fft, cplx *v, const int first_stage) {
  UNROLL for (int pass = 0; pass < PASSES; pass++) {
    run_pass(v, fft->twiddles[pass], pass == 0, pass ? pass * LOG_E - low_bit(pass) : first_stage, false);
    if (pass == 0) claim_cells(fft);
    if (pass < PASSES - 1) exchange(fft, v, pass, pass + 1);
  }
}

// Multiplies two spectra and does stage 0 of the inverse transform, in ten operations a pair.
INLINE void multiply_into_stage_0(cplx *v, const cplx *x, const cplx *h) {
  UNROLL for (int i = 0; i < E; i += 2) {
    v[i] = multiply(x[i], h[i]);
    v[i + 1] = x[i + 1];
    butterfly(v + i, v + i + 1, h[i + 1]);
  }
}

// After inverse_fft: the samples `distance` before those in v. The first few have none.
INLINE void fetch_earlier(const Fft *fft, const cplx *v, cplx *earlier, const int distance) {
  local cplx *mine = cells_of(fft, PASSES - 1), *area = fft->cells + fft->area;
  UNROLL for (int i = 0; i < E; i++) mine[PAD(i * T)] = v[i];
  synchronise(T);
  const int from = PAD(fft->item + T - distance) - PAD(T);
  UNROLL for (int i = 0; i < E; i++) earlier[i] = area[i ? from + PAD(i * T) : max(from, 0)];
}
