# An assignment with no Python. docs/tutorial.md makes it, step by step.
format: 1
name: weather
submission: [rain.asm, weather.asm]
model: model

parts:
  - id: test_fahrenheit
    points: 10
    driver: test_fahrenheit.asm
  - id: rain
    points: 10
    program: rain.asm
    cases: rain.yaml
    compare: prompts
    ranges: {stdin: '([0-9]{1,2}\n){0,9}-1\n'}
  - id: count_above
    points: 10
    file: weather.asm
    cases: count_above.yaml
    ranges: {readings: -30..45, limit: -30..45}

declare: |
  int readings[7];
  int count_above(int limit);
