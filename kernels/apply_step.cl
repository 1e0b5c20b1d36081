// Applies a user's step to samples that the host worked out, to verify the kernels that have it
// built in. Result i is for y[i + REACH], which is output sample first + i.
#include "lib/post.cl"

kernel void apply_step(global const cplx *restrict y, int filter, long first, global result *restrict results) {
  const int i = get_global_id(0);
  results[i] = process(y[i], y[i + REACH], y[i + 2 * REACH], filter, first + i);
}
