cases:
  - {id: arguments-none, check: refuses_arguments, given: {arguments: []}}
  - {id: arguments-two, check: refuses_arguments, given: {arguments: [scores, scores]}}
  - {id: arguments-missing-file, check: refuses_arguments, given: {arguments: [scores]}}
  - {id: arguments-any-name, check: takes_any_name, given: {name: data/letters.list}}
  - {id: arguments-error-on-stderr, check: complains_on_stderr, given: {arguments: []}}
  - {id: arguments-missing-file-on-stderr, check: complains_on_stderr, given: {arguments: [scores]}}
