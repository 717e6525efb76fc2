format: 1
late: {due: 2026-10-09, time_zone: UTC, per_day: 10%, times: times.csv}
rubric: [{id: style, levels: {Poor: 0, Great: 10}}]
overrides: [{student: ben-sample, part: clamp, score: 2.5, comment: Près de la moitié.}]
replacements: [{student: cleo-madeup, file: repaired.asm, deduction: 1 point, comment: A colon was missing.}]
model_helpers: model.asm
never_lower_released: true
