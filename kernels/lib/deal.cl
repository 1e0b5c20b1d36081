// Deals a launch's work out evenly, so that any number of work-groups is a valid launch.
//
// A tile is the SEGMENTS bundles that a work-group does side by side. In each round every work-group
// takes a whole tile, so that all of them work close together in memory. The odd tiles that make no
// full round come first, and are shared out filter by filter; with a whole number of work-groups
// for each of those, none has to transform two.
#include "lib/numbers.cl"

typedef struct {
  int tile, first, end; // the current tile and its range of filters
  int rest;             // the filters still to do on the next odd tile
  int odd, tiles;
} Hand;

INLINE int bundle_of(const Hand hand, int slot) { return hand.tile * SEGMENTS + slot; }

// Every hand but the first starts at filter 0. After the last, `end` is 0.
INLINE Hand next_hand(Hand hand, int filters) {
  hand.tile = hand.rest            ? hand.tile + 1
              : hand.tile < hand.odd ? hand.odd + (int)get_group_id(0)
                                     : hand.tile + (int)get_num_groups(0);
  hand.first = 0;
  hand.end = hand.rest ? hand.rest : hand.tile < hand.tiles ? filters : 0;
  hand.rest = 0;
  return hand;
}

INLINE Hand first_hand(uint bundles, uint filters) {
  const uint groups = get_num_groups(0), group = get_group_id(0);
  const uint tiles = (bundles + SEGMENTS - 1) / SEGMENTS, odd = tiles % groups;
  const ulong pairs = odd * filters;
  const uint begin = group * pairs / groups, share = (uint)((group + 1) * pairs / groups) - begin;
  const uint first = begin % filters, end = min(filters, first + share);
  const Hand hand = {share ? begin / filters : -1, first, end, first + share - end, odd, tiles};
  return share ? hand : next_hand(hand, filters);
}
