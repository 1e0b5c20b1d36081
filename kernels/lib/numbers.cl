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

INLINE cplx multiply(cplx a, cplx b) {
  return (cplx)(fma(a.x, b.x, -a.y * b.y), fma(a.x, b.y, a.y * b.x));
}

INLINE cplx conjugate(cplx a) { return (cplx)(a.x, -a.y); }

INLINE cplx times_i(cplx a) { return (cplx)(-a.y, a.x); }
