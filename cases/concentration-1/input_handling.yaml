cases:
  - {id: input-is-read, weight: 2, check: reads_input}
  - {id: input-out-of-range, check: refuses, given: {turns: [[3, 999], [999, 5], [-4, 7], [400, 800]]}}
  - {id: input-repeated, check: refuses, given: {turns: [[7, 7]]}}
  - {id: input-prompts, weight: 2, check: prompts}
