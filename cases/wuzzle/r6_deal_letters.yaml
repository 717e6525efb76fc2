cases:
  - {id: deal-a-new-hand, weight: 2, check: deals, given: {valgrind: true}}
  - {id: deal-two-more, check: deals, given: {hand: CAT}}
  - {id: deal-to-a-full-hand, check: deals, given: {hand: CRATE}}
  - {id: deal-only-what-is-left, about: Most letters have run out., check: deals, given: {deck: {B: 4, Q: 1, Z: 3}}}
  - {id: deal-too-few, check: deals, given: {deck: {A: 1, Z: 2}}}
  - {id: deal-from-nothing, check: deals, given: {deck: {}, hand: AB}}
  - {id: deal-at-random, check: deals_at_random}
