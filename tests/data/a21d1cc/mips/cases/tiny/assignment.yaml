format: 1
name: tiny
reference: tiny
submission: tiny.asm
limits:
  instructions: 5000
rules:
  - id: no-data
    says: No data.
    directives: [.data]
    cost: 10%
  - id: plain
    says: Keep to the basics.
    labels: [__*]
    registers: [$k0, $f*]
    base_registers: [$gp]
    instructions: [madd]
    pseudo_instructions: [rol]
    allow: {syscalls: [9, 10]}
    cost: 5%
heap: garbage
model: model.asm
parts:
  - id: clamp
    points: 6
    cases: clamp.yaml
    changes: [values]
  - id: label_point
    points: 4
    cases: label_point.yaml
    changes: [point]
