cases:
  - id: three-numbers
    weight: 3
    given:
      stdin: 1 2 39
      stdout: |
        42
      exit_code: 0
      valgrind: true
  - id: doubling
    check: doubles
    given:
      number: 21
