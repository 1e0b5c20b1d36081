// Deals the (tile, filter) pairs of a launch out evenly, so that any number of work-groups is a
// valid launch. A tile is the SEGMENTS transforms that a work-group does side by side. With a whole
// number of work-groups for each tile, none of them has to transform two tiles.
#include "lib/numbers.cl"

// A work-group's current tile, its filters from `first` up to `end`, and the pairs left after those.
typedef struct {
  int tile, first, end, left;
} Hand;

INLINE Hand hand_at(int tile, int first, int pairs, int filters) {
  const int end = min(filters, first + pairs);
  const Hand hand = {tile, first, end, pairs - (end - first)};
  return hand;
}

INLINE Hand first_hand(uint transforms, uint filters) {
  const ulong pairs = (transforms + SEGMENTS - 1) / SEGMENTS * filters;
  const uint groups = get_num_groups(0), group = get_group_id(0);
  const uint begin = group * pairs / groups, stop = (group + 1) * pairs / groups;
  return hand_at(begin / filters, begin % filters, stop - begin, filters);
}

// After the last tile, `first` equals `end`.
INLINE Hand next_hand(const Hand hand, int filters) { return hand_at(hand.tile + 1, 0, hand.left, filters); }
