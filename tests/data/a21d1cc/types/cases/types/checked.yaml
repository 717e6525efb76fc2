cases:
  - {id: checked-1, given: {arguments: word}}
