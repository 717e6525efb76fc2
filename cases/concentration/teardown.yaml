cases:
  - {id: teardown-frees, weight: 5, check: role_calls, given: {role: Teardown, any_of: [free], to: free the cards}}
  - {id: teardown-leaves-no-leak, weight: 4, check: frees_everything}
  - {id: teardown-message, check: announces, given: {role: Teardown, message: Destroying the game}}
