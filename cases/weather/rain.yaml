cases:
  - id: rain1
    given: {stdin: {file: rain1.in}}
  - id: rain2-hidden
    hidden: true
    given: {stdin: {file: rain2-hidden.in}}
