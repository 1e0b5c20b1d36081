// Real and complex numbers in either precision.
//
// Build options:
//   DOUBLE   double precision

#if DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef double2 cplx;
typedef double4 cplx_pair;
#define CONSTANT(digits) digits
#else
typedef float real;
typedef float2 cplx;
typedef float4 cplx_pair;
#define CONSTANT(digits) digits##f
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll") // every index into a private array must fold to a constant

// A loop of up to five turns, written out: compilers give up on UNROLL where the body is large.
#define TURN(i, n, count, body) if (n < (count)) { const int i = n; body }
#define REPEAT(i, count, body) \
  TURN(i, 0, count, body) TURN(i, 1, count, body) TURN(i, 2, count, body) \
  TURN(i, 3, count, body) TURN(i, 4, count, body)

// Keeps what is computed from the value inside a rare branch, rather than in registers all the time.
INLINE int not_hoisted(int value) {
#if NVIDIA
  asm volatile("" : "+r"(value));
#endif
  return value;
}

INLINE cplx multiply(cplx a, cplx b) {
  return (cplx)(fma(a.x, b.x, -a.y * b.y), fma(a.x, b.y, a.y * b.x));
}

INLINE cplx conjugate(cplx a) { return (cplx)(a.x, -a.y); }

INLINE cplx times_i(cplx a) { return (cplx)(-a.y, a.x); }
