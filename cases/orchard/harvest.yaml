defaults:
  arguments: kg
cases:
  - id: harvest-example
    given:
      stdin: |
        12
        30
        7
        0
    expect:
      exit_code: 0
      output: |
        baskets: 3
        total: 49 kg
        heaviest: 30 kg
  - {id: harvest-one-basket, given: {stdin: "1\n0\n", arguments: stone}}
  - {id: harvest-heaviest-first, given: {stdin: "900000\n2\n3\n0\n"}}
  - {id: harvest-heaviest-last, given: {stdin: "1\n2\n3\n0\n", arguments: lb}}
  - {id: harvest-stops-at-zero, given: {stdin: "4\n0\n99\n0\n"}}
  - {id: harvest-no-baskets, given: {stdin: "0\n"}}
  - {id: harvest-no-unit, given: {stdin: "5\n0\n", arguments: []}}
  - {id: harvest-two-units, given: {stdin: "5\n0\n", arguments: kg lb}}
