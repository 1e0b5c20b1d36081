// Arithmetic on two half-precision numbers in a uint. Overflows and NaNs survive every operation.
//
// Build options:
//   TENSOR   use the instructions of NVIDIA's GPUs; without it, plain OpenCL C rounds as they do
#include "lib/numbers.cl"

typedef uint halves;
#define TWO 0x40004000u

#if TENSOR
INLINE halves halves_of(float low, float high) {
  halves d;
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(d) : "f"(high), "f"(low));
  return d;
}

#define UNARY(name, code)                \
  INLINE halves name(halves a) {         \
    halves d;                            \
    asm(code : "=r"(d) : "r"(a));        \
    return d;                            \
  }
UNARY(neg2, "neg.f16x2 %0, %1;")
UNARY(abs2, "abs.f16x2 %0, %1;")
UNARY(low_twice, "{ .reg .b16 l, h; mov.b32 {l, h}, %1; mov.b32 %0, {l, l}; }")
UNARY(high_twice, "{ .reg .b16 l, h; mov.b32 {l, h}, %1; mov.b32 %0, {h, h}; }")

#define BINARY(name, code)                               \
  INLINE halves name(halves a, halves b) {               \
    halves d;                                            \
    asm(code " %0, %1, %2;" : "=r"(d) : "r"(a), "r"(b)); \
    return d;                                            \
  }
BINARY(add2, "add.rn.f16x2")
BINARY(sub2, "sub.rn.f16x2")
BINARY(mul2, "mul.rn.f16x2")
BINARY(max2, "max.NaN.f16x2")

INLINE halves fma2(halves a, halves b, halves c) {
  halves d;
  asm("fma.rn.f16x2 %0, %1, %2, %3;" : "=r"(d) : "r"(a), "r"(b), "r"(c));
  return d;
}
#else
static halves rounded(float2 numbers) {
  halves d;
  vstore_half2_rte(numbers, 0, (half *)&d);
  return d;
}

static float2 floats_of(halves a) { return vload_half2(0, (const half *)&a); }

INLINE halves halves_of(float low, float high) { return rounded((float2)(low, high)); }
INLINE halves neg2(halves a) { return a ^ 0x80008000u; }
INLINE halves abs2(halves a) { return a & 0x7fff7fffu; }
INLINE halves low_twice(halves a) { return (a & 0xffff) * 0x10001u; }
INLINE halves high_twice(halves a) { return (a >> 16) * 0x10001u; }
INLINE halves add2(halves a, halves b) { return rounded(floats_of(a) + floats_of(b)); }
INLINE halves sub2(halves a, halves b) { return rounded(floats_of(a) - floats_of(b)); }
INLINE halves mul2(halves a, halves b) { return rounded(floats_of(a) * floats_of(b)); }
INLINE halves fma2(halves a, halves b, halves c) { return rounded(floats_of(a) * floats_of(b) + floats_of(c)); }

// For numbers without a sign, whose bits have the same order, with NaNs last.
INLINE halves max2(halves a, halves b) { return as_uint(max(as_ushort2(a), as_ushort2(b))); }
#endif
