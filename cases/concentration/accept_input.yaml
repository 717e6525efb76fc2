# The picks are in reference/concentration/tour.py, which tries them all in one game first.
cases:
  - id: input-quits-on-zero
    about: Another key will do, if the prompt names it. A 0 is never used as a card.
    check: quits_cleanly
  - {id: input-out-of-range, weight: 2, check: survives, given: {picks: out-of-range}}
  - {id: input-repeated, check: survives, given: {picks: repeated}}
  - {id: input-at-the-end-of-the-board, check: survives, given: {picks: every-number}}
