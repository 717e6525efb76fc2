format: 1
name: total
language: c
submission: total.c
flags:
  - -std=c99
  - -Wall
parts:
  - id: adding
    points: 10
    cases: adding.cases.yaml
rules:
  - id: tidy
    says: It must compile without warnings.
    no_warnings: true
    cost: 10%
  - id: calls
    says: Use twice.
    banned_calls:
      - gets
    forbidden_calls:
      twice:
        - printf
    longest_line: 100
    cost: 2.5%
reference: total
libraries:
  - -lm
rubric:
  - id: style
    points: 4
    evidence: []
bundle:
  revision: 65a284b5a2e3
  hidden: 1
