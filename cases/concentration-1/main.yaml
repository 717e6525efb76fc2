cases:
  - {id: main-returns-a-value, check: main_returns}
