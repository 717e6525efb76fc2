cases:
  - {id: update-takes-the-numbers, weight: 5, check: update_takes_the_numbers}
  - {id: update-matches-doubles, weight: 4, check: matches_doubles}
  - {id: update-prints-nothing, check: update_is_silent}
