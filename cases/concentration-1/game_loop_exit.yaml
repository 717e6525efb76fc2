# The weights make the rubric's levels: 3, 7 and 10.
cases:
  - {id: loop-exists, weight: 3, check: has_game_loop}
  - {id: loop-ends-on-zero, weight: 4, check: quits_on_zero}
  - {id: loop-ends-without-break, weight: 3, check: quits_by_its_flag}
