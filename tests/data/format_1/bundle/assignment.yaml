format: 1
name: tiny
reference: tiny
submission: tiny.asm
limits:
  instructions: 5000
rules:
  - id: no-data
    says: No data.
    directives:
      - .data
    cost: 10%
parts:
  - id: clamp
    points: 6
    cases: clamp.yaml
    changes:
      - values
  - id: label_point
    points: 4
    cases: label_point.yaml
    changes:
      - point
bundle: true
