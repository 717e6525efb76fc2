cases:
  - {id: input-is-read, check: reads_input}
  - {id: input-bad-numbers, check: refuses_bad_numbers}
  - {id: input-prompts, check: prompts}
