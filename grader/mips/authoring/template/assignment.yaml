# yaml-language-server: $schema=../../.schemas/assignment.schema.json
format: 1
name: NAME
reference: NAME
submission: NAME.asm
model: submissions/NAME/model-solution/NAME.asm
starter: submissions/NAME/blank-starter/NAME.asm

parts:
  - id: clamp
    points: 10
    cases: clamp.yaml
    changes: [values]
