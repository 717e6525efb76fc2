cases:
  - {id: input-is-read, check: role_calls, given: {role: AcceptInput, any_of: [input], to: read the numbers}}
  - {id: input-bad-numbers, check: refuses_bad_numbers}
  - {id: input-prompts, check: prompts}
