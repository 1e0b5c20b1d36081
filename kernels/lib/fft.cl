// Unscaled transforms of N points by T work-items, which swap values through local memory.
// In time, v[i] is sample item + T * i. In frequency, it is position item * E + i.
//
// Build options:
//   LOG_N      log2 of the length, at least 2 * LOG_E
//   SEGMENTS   transforms side by side in a work-group
//   BUFFERS    2 takes turns between two areas of local memory, which saves a barrier
//   LOG_FOLD   the forward transform leaves out this many of its last stages (shared_folded.cl)
//   NVIDIA     an exchange that stays within a warp waits for that warp alone
#include "lib/butterflies.cl"

#define N (1 << LOG_N)
#define LOG_T (LOG_N - LOG_E)
#define T (1 << LOG_T)
#define PASSES ((LOG_N + LOG_E - 1) / LOG_E)
#define PAD(p) ((p) + ((p) >> LOG_E)) // a spare cell in E keeps strided access off a single bank
#define CELLS (SEGMENTS * BUFFERS * PAD(N))
#if NVIDIA // with the attribute, the compiler ignores the limit on registers that the host sets
#define FFT_KERNEL kernel void
#elif defined(__AMDGCN__)
#define FFT_KERNEL kernel __attribute__((reqd_work_group_size(T * SEGMENTS, 1, 1), amdgpu_waves_per_eu(2))) void
#else
#define FFT_KERNEL kernel __attribute__((reqd_work_group_size(T * SEGMENTS, 1, 1))) void
#endif

typedef struct {
  int item, slot; // within the transform, and the transform within the work-group
  local value *cells;
  int area; // offset of the area in use
  cplx twiddles[PASSES][E / 2];
} Fft;

// The last pass holds the top LOG_E bits, and leaves out the stages that are already done.
INLINE int low_bit(int pass) { return pass < PASSES - 1 ? pass * LOG_E : LOG_T; }

INLINE void start_fft(Fft *fft, local value *cells, global const cplx *roots) {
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
#if NVIDIA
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

INLINE local value *cells_of(const Fft *fft, int pass) {
  return fft->cells + fft->area + PAD(first_position(fft->item, low_bit(pass)));
}

INLINE void write_cells(const Fft *fft, const value *v, const int pass) {
  local value *cells = cells_of(fft, pass);
  UNROLL for (int i = 0; i < E; i++) cells[PAD(i << low_bit(pass))] = v[i];
}

INLINE void read_cells(const Fft *fft, value *v, const int pass) {
  local const value *cells = cells_of(fft, pass);
  UNROLL for (int i = 0; i < E; i++) v[i] = cells[PAD(i << low_bit(pass))];
}

// A work-item writes only the cells that it read last, so one barrier serves an exchange.
INLINE void exchange(const Fft *fft, value *v, const int from, const int to) {
  write_cells(fft, v, from);
  synchronise(1 << low_bit(from > to ? from : to));
  read_cells(fft, v, to);
}

INLINE void do_pass(const Fft *fft, value *v, const int pass, const int first_stage, const bool forward) {
  run_pass(v, fft->twiddles[pass], pass == 0, pass ? pass * LOG_E - low_bit(pass) : first_stage, forward);
}

INLINE void forward_fft(Fft *fft, value *v) {
  REPEAT(step, PASSES, {
    const int pass = PASSES - 1 - step;
    do_pass(fft, v, pass, LOG_FOLD, true);
    if (step == 0) claim_cells(fft);
    if (pass > 0) exchange(fft, v, pass, pass - 1);
  })
}

// The inverse transform from stage `first_stage` up to its last exchange, whose cells it writes.
INLINE void begin_inverse(Fft *fft, value *v, const int first_stage) {
  REPEAT(pass, PASSES - 1, {
    do_pass(fft, v, pass, first_stage, false);
    if (pass == 0) claim_cells(fft);
    if (pass < PASSES - 2) exchange(fft, v, pass, pass + 1);
  })
  write_cells(fft, v, PASSES - 2);
}

// The rest of it, after a barrier. With `overtaken`, another transform has begun in the meantime.
INLINE void end_inverse(Fft *fft, value *v, bool overtaken) {
  if (overtaken) fft->area ^= PAD(N);
  read_cells(fft, v, PASSES - 1);
  if (overtaken) fft->area ^= PAD(N);
  do_pass(fft, v, PASSES - 1, 0, false);
}

// Multiplies two spectra and does stage 0 of the inverse transform, in ten operations a pair.
INLINE void multiply_into_stage_0(value *v, const value *x, const cplx *h) {
  UNROLL for (int i = 0; i < E; i += 2) {
    v[i] = multiply(x[i], h[i]);
    v[i + 1] = x[i + 1];
    butterfly(v + i, v + i + 1, h[i + 1]);
  }
}

// Whether value i is exchanged, if only positions from `first` on are wanted. Values go in pairs and
// the upper half always goes, since each decision costs an instruction.
INLINE bool is_shared(const int i, int first) { return i >= E / 2 || (i | 1) >= first / T; }

// After end_inverse: lets fetch_earlier see the samples in v, from position `first` on.
INLINE void share_samples(const Fft *fft, const value *v, int first) {
  local value *cells = cells_of(fft, PASSES - 1);
  UNROLL for (int i = 0; i < E; i++) {
    if (is_shared(i, first)) cells[PAD(i * T)] = v[i];
  }
  synchronise(T);
}

// The samples `distance` before those in v. They are right where they lie at `first` or later.
INLINE void fetch_earlier(const Fft *fft, value *earlier, const value *v, const int distance, int first) {
  local const value *area = fft->cells + fft->area;
  const int back = (distance + T - 1) / T, from = PAD(fft->item + back * T - distance) - PAD(back * T);
  UNROLL for (int i = 0; i < E; i++) {
    earlier[i] = v[i];
    if (is_shared(i, first)) earlier[i] = area[i < back ? max(from + PAD(i * T), 0) : from + PAD(i * T)];
  }
}
