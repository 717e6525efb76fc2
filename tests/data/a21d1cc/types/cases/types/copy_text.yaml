cases:
  - {id: copy_text-1, given: {source: hello}}
  - {id: copy_text-2, given: {source: ""}}
