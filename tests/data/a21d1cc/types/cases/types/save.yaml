cases:
  - {id: save-1, given: {file: {missing: out.txt}, text: abc}}
