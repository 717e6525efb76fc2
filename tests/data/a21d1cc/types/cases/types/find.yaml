cases:
  - {id: find-1, given: {text: banana, letter: n}}
  - {id: find-2, given: {text: banana, letter: z}}
