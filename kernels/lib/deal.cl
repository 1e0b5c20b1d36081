// Deals a launch's work out evenly, so that any number of work-groups is a valid launch. What a
// work-group holds at one time is its hand: one batch, and a range of filters to put it through.
//
// A batch is the SEGMENTS bundles that a work-group does side by side. In each round every
// work-group takes a whole batch, so that all of them work close together in memory. The odd batches
// that make no full round come first, and are shared out filter by filter; with a whole number of
// work-groups for each of those, none has to transform two.
//
// For example, 3 work-groups share 8 batches and 6 filters. Batches 0 and 1 are odd:
//
//   work-group 0:  batch 0, filters 0 to 3                            then batches 2 and 5
//   work-group 1:  batch 0, filters 4 and 5; batch 1, filters 0 and 1  then batches 3 and 6
//   work-group 2:  batch 1, filters 2 to 5                            then batches 4 and 7
#include "lib/numbers.cl"

typedef struct {
  int batch, first, end; // the current batch and its range of filters
  int rest;             // the filters still to do on the next odd batch
  int odd, batches;
} Hand;

INLINE int bundle_of(const Hand hand, int slot) { return hand.batch * SEGMENTS + slot; }

// Every hand but the first starts at filter 0. After the last, `end` is 0.
INLINE Hand next_hand(Hand hand, int filters) {
  hand.batch = hand.rest              ? hand.batch + 1
              : hand.batch < hand.odd ? hand.odd + (int)get_group_id(0)
                                      : hand.batch + (int)get_num_groups(0);
  hand.first = 0;
  hand.end = hand.rest ? hand.rest : hand.batch < hand.batches ? filters : 0;
  hand.rest = 0;
  return hand;
}

INLINE Hand first_hand(uint bundles, uint filters) {
  const uint groups = get_num_groups(0), group = get_group_id(0);
  const uint batches = (bundles + SEGMENTS - 1) / SEGMENTS, odd = batches % groups;
  const ulong pairs = odd * filters;
  const uint begin = group * pairs / groups, share = (uint)((group + 1) * pairs / groups) - begin;
  const uint first = begin % filters, end = min(filters, first + share);
  const Hand hand = {share ? begin / filters : -1, first, end, first + share - end, odd, batches};
  return share ? hand : next_hand(hand, filters);
}
