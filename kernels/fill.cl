// Sets `count` words, four for each work-item. Drivers' own fills reach half the memory's speed.

kernel void fill(global uint *words, long count, uint word) {
  const long at = 4 * (long)get_global_id(0);
  if (at + 4 <= count) *(global uint4 *)(words + at) = (uint4)(word);
  else for (long i = at; i < count; i++) words[i] = word;
}
