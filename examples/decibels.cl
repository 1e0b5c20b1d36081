// A step for --post-file: the power of each convolved sample, in decibels.
//
//   ols convolve signal.npy filters.npy levels.npy --post-file decibels.cl
//   ols sweep --post-file decibels.cl
//
// result: real
real post(cplx y, int filter, long n) { return 10 * log10(y.x * y.x + y.y * y.y); }
