overrides: [{student: ben-sample, score: 12, comment: Agreed on appeal.}]
