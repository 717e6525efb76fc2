# An invalid index must set both result registers.
defaults:
  card_list: 3Hu 8Cd 0Su 9Dd 5Cu

cases:
  # Valid indexes.
  - id: part05-only-card-face-down
    given: {card_list: 7Cd, index: 0}
    expect: {v0: 1, v1: 7Cd}

  - id: part05-only-card-face-up
    given: {card_list: 0Hu, index: 0}
    expect: {v0: 2, v1: 0Hu}

  - id: part05-first-card-face-up
    given: {index: 0}
    expect: {v0: 2, v1: 3Hu}

  - id: part05-second-card
    given: {index: 1}
    expect: {v0: 1, v1: 8Cd}

  - id: part05-last-card-but-one
    given: {index: 3}
    expect: {v0: 1, v1: 9Dd}

  - id: part05-last-card-face-up
    given: {index: 4}
    expect: {v0: 2, v1: 5Cu}

  - id: part05-face-up-diamond
    about: The suit D is not the side d.
    given: {card_list: 2Sd 4Du 6Hd, index: 1}
    expect: {v0: 2, v1: 4Du}

  - id: part05-last-of-eighty-cards
    given:
      card_list:
        1Hd 1Sd 0Hu 4Du 8Hu 7Dd 4Cu 3Dd 6Hu 3Du 0Cd 7Su 6Sd 1Dd 1Sd 9Cd 9Dd 0Cd 3Du 8Dd 7Cd 5Hu
        1Cd 2Hd 0Dd 8Hu 0Du 0Cd 7Du 2Dd 3Cd 5Cu 3Cu 6Su 6Cd 4Sd 6Cd 4Dd 1Cd 8Du 7Su 1Sd 8Hu 4Cd
        5Sd 1Hu 6Cd 4Sd 9Hu 3Dd 3Hd 2Du 5Hu 9Hu 0Cu 9Hd 3Sd 8Du 9Su 6Dd 3Sd 2Sd 4Hd 1Su 7Dd 3Cu
        1Dd 2Hd 5Cu 0Su 6Sd 9Su 7Du 6Sd 6Dd 4Du 3Hd 6Du 7Hd 9Cu
      index: 79

  # Invalid indexes.
  - id: part05-index-minus-one
    given: {index: -1}
    expect: {v0: -1, v1: -1}

  - id: part05-index-minus-size
    given: {index: -5}
    expect: {v0: -1, v1: -1}

  - id: part05-very-negative-index
    given: {index: -70000}
    expect: {v0: -1, v1: -1}

  - id: part05-index-one-in-a-one-card-list
    given: {card_list: 7Cd, index: 1}
    expect: {v0: -1, v1: -1}

  - id: part05-index-one-past-size
    given: {index: 6}
    expect: {v0: -1, v1: -1}

  - id: part05-index-whose-low-half-is-valid
    given: {index: 65537}
    expect: {v0: -1, v1: -1}

  - id: part05-empty-list-and-index-one
    given: {card_list: "", index: 1}
    expect: {v0: -1, v1: -1}

  - id: part05-empty-list-and-negative-index
    given: {card_list: "", index: -1}
    expect: {v0: -1, v1: -1}

  # The hand-out's examples.
  - id: part05-example1
    given: {card_list: "", index: 0}
    expect: {v0: -1, v1: -1}

  - id: part05-example2
    given: {card_list: 2Sd 0Du 6Hd 5Cu 3Su, index: 5}
    expect: {v0: -1, v1: -1}

  - id: part05-example3
    given: {card_list: 2Sd 0Du 6Hd 5Cu 3Su, index: 0}
    expect: {v0: 1, v1: 6574898}

  - id: part05-example4
    given: {card_list: 2Sd 0Du 6Hd 5Cu 3Su 2Sd 0Cu 3Hd, index: 3}
    expect: {v0: 2, v1: 7684917}

  - id: part05-example5
    given: {card_list: 2Sd 0Du 6Hd 5Cu 3Su 2Sd 0Cu 3Hd, index: 7}
    expect: {v0: 1, v1: 6572083}
