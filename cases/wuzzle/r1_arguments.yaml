cases:
  - {id: arguments-attempted, weight: 4, check: looks_at_its_arguments}
  - {id: arguments-none, weight: 3, check: refuses_arguments, given: {arguments: []}}
  - {id: arguments-two, weight: 2, check: refuses_arguments, given: {arguments: [scores, scores]}}
  - {id: arguments-missing-file, weight: 3, check: refuses_a_missing_file}
  - {id: arguments-any-name, weight: 2, check: takes_any_name, given: {name: data/letters.list}}
  - {id: arguments-error-on-stderr, check: complains_on_stderr, given: {arguments: []}}
  - {id: arguments-missing-file-on-stderr, check: complains_on_stderr, given: {arguments: [scores]}}
