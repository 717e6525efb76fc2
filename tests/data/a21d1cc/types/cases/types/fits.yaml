cases:
  - {id: fits-1, given: {arguments: a bc}}
