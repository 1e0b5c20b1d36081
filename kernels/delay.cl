// Keeps the device busy without touching memory, while the host queues the kernels to be timed.

kernel void delay(global uint *never, int turns) {
  uint x = 1;
  for (int i = 0; i < turns; i++) x = x * x + 2;
  if (x == 7) *never = x; // after the first turn x is 3 modulo 8, which no compiler works out
}
