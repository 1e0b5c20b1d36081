// Deals the (tile, filter) pairs of a launch out evenly, so that any number of work-groups is a
// valid launch. A tile is the SEGMENTS transforms that a work-group does side by side.
#include "lib/numbers.cl"

typedef struct {
  uint pair, stop, filters;
  int tile, first, end; // the current tile, and its range of filters
} Deal;

INLINE Deal deal(uint transforms, uint filters) {
  const uint pairs = (transforms + SEGMENTS - 1) / SEGMENTS * filters;
  const uint groups = get_num_groups(0), group = get_group_id(0);
  const uint share = pairs / groups, spare = pairs % groups;
  const uint begin = group * share + min(group, spare);
  const Deal hand = {begin, begin + share + (group < spare), filters, 0, 0, 0};
  return hand;
}

INLINE bool next_tile(Deal *hand) {
  if (hand->pair == hand->stop) return false;
  hand->tile = hand->pair / hand->filters;
  hand->first = hand->pair % hand->filters;
  hand->end = min(hand->filters, hand->first + hand->stop - hand->pair);
  hand->pair += hand->end - hand->first;
  return true;
}
