cases:
  - {id: peek-1, given: {place: 7}}
  - {id: peek-2, given: {place: null}}
