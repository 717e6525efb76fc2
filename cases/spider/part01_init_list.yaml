# The buffer holds garbage, which differs from case to case.
cases:
  - id: part01-garbage-becomes-an-empty-list
    expect: {card_list: ""}

  - id: part01-other-garbage-becomes-an-empty-list
    expect: {card_list: ""}
