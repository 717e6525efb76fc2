cases:
  - id: three-numbers
    weight: 3
    given: {stdin: 1 2 39, stdout: "42\n", exit_code: 0, valgrind: true}
  - id: no-arguments-allowed
    hidden: true
    given: {arguments: [extra], stdout: "", stderr: usage.*, compare: pattern, exit_code: failure}
  - {id: doubling, check: doubles, given: {number: 21}}
