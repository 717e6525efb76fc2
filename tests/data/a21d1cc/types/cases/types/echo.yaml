cases:
  - {id: echo-1, given: {arguments: "one 'and two'"}}
