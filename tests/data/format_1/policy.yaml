format: 1
late: {due: 2026-10-09, time_zone: UTC, per_day: 10%, times: times.csv}
rubric: [{id: style, levels: {Poor: 0, Great: 10}}]
overrides: [{student: ben-sample, part: clamp, score: 3, comment: Half of it is right.}]
never_lower_released: true
