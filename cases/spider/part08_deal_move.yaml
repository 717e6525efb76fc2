# deal_move validates nothing, and clears no straights.
defaults:
  board: &board
    0: 2d 7d 5u
    1: 4d 8u 7u 6u
    2: 6u
    3: 1d 3d 9u
    4: 0d 5d 3u 1u
    5: 8d 0u
    6: 9d 6d 2d 4u 3u
    7: 3d 1u
    8: 7d 4d 4u
  deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d 5d 5d 1d 8d 0d 3d 6d 9d 2d

cases:
  - id: part08-last-nine-cards-leave-a-null-head
    given: {deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d}
    expect: {deck: ""}

  - id: part08-ten-cards-leave-one
    given: {deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d 5d}
    expect: {deck: 5d}

  - id: part08-eighteen-cards-leave-nine

  - id: part08-from-a-full-deck
    given:
      deck:
        9d 5d 9d 4d 7d 7d 5d 4d 8d 8d 7d 0d 1d 8d 5d 2d 2d 3d 0d 8d 1d 0d 1d 6d 8d 7d 0d 7d 3d 5d
        2d 3d 5d 6d 7d 0d 2d 3d 0d 0d 6d 5d 1d 6d 0d 4d 1d 9d 9d 3d 2d 4d 2d 1d 2d 3d 5d 3d 2d 6d
        1d 9d 3d 4d 8d 9d 9d 4d 7d 4d 4d 5d 8d 9d 6d 6d 7d 1d 8d 6d

  - id: part08-onto-one-card-columns
    given:
      board:
        - 5u
        - 2u
        - 9u
        - 0u
        - 7u
        - 1u
        - 8u
        - 3u
        - 6u

  - id: part08-onto-empty-first-and-last-columns
    given:
      board: {<<: *board, 0: "", 8: ""}

  - id: part08-onto-an-empty-board
    given:
      board: {}

  - id: part08-onto-a-tall-column
    given:
      board: {<<: *board, 4: 1d 4d 0d 7d 2d 8u 3u 9u 5u 1u 6u 5u 4u}

  - id: part08-completed-straight-stays
    about: Clearing is the job of move_card.
    given:
      board: {<<: *board, 4: 9u 8u 7u 6u 5u 4u 3u 2u 1u}

  # The hand-out's examples.
  - id: part08-example1
    given:
      board:
        - 6d 9d 2d 5d 7u
        - 7d 1d 9d 5d 7u
        - 3d 0d 3d 8d 7u
        - 5d 9d 1d 5d 2u
        - 4d 2d 8d 7d 3u
        - 8d 5d 1d 9d 1u
        - 4d 2d 9d 4d 6u
        - 2d 4d 0d 8d 6u
        - 6d 8d 4d 2u
      deck:
        2d 3d 8d 7d 0d 5d 6d 8d 6d 7d 0d 1d 3d 2d 8d 0d 6d 0d 6d 0d 7d 1d 3d 9d 3d 3d 4d 5d 4d 5d
        4d 0d 1d 1d 9d 9d
    expect:
      board:
        - 6d 9d 2d 5d 7u 2u
        - 7d 1d 9d 5d 7u 3u
        - 3d 0d 3d 8d 7u 8u
        - 5d 9d 1d 5d 2u 7u
        - 4d 2d 8d 7d 3u 0u
        - 8d 5d 1d 9d 1u 5u
        - 4d 2d 9d 4d 6u 6u
        - 2d 4d 0d 8d 6u 8u
        - 6d 8d 4d 2u 6u
      deck: 7d 0d 1d 3d 2d 8d 0d 6d 0d 6d 0d 7d 1d 3d 9d 3d 3d 4d 5d 4d 5d 4d 0d 1d 1d 9d 9d

  - id: part08-example2
    given:
      board:
        - 8d 3d 4u
        - 9d 3d 7d 1d 7u
        - 4d 8d 6d 1d 2u
        - 5d 5d 8u
        - 9d 1u
        - 3d 3u
        - 0d 7d 7d 9u
        - 2d 2d 0d 2d 3u
        - 1d 0d 2d 1u
      deck:
        5d 1d 0d 4d 5d 6d 4d 8d 4d 7d 2d 6d 0d 9d 7d 3d 6d 0d 4d 6d 0d 6d 8d 3d 9d 0d 2d 8d 9d 5d
        1d 4d 4d 8d 5d 7d
    expect:
      board:
        - 8d 3d 4u 5u
        - 9d 3d 7d 1d 7u 1u
        - 4d 8d 6d 1d 2u 0u
        - 5d 5d 8u 4u
        - 9d 1u 5u
        - 3d 3u 6u
        - 0d 7d 7d 9u 4u
        - 2d 2d 0d 2d 3u 8u
        - 1d 0d 2d 1u 4u
      deck: 7d 2d 6d 0d 9d 7d 3d 6d 0d 4d 6d 0d 6d 8d 3d 9d 0d 2d 8d 9d 5d 1d 4d 4d 8d 5d 7d

  - id: part08-example3
    given:
      board:
        - 0u
        - 0d 2d 3d 2d 8u
        - 2d 1d 0d 8d 2u
        - 7d 0d 5u
        - 4u
        - 5d 1u
        - 3u
        - 6d 7d 9d 6d 3u
        - 1d 9d 0d 4u
      deck:
        5d 4d 8d 5d 3d 1d 7d 4d 6d 8d 2d 4d 7d 7d 2d 6d 5d 5d 5d 6d 1d 9d 8d 9d 4d 7d 9d 6d 9d 7d
        4d 6d 1d 0d 8d 3d
    expect:
      board:
        - 0u 5u
        - 0d 2d 3d 2d 8u 4u
        - 2d 1d 0d 8d 2u 8u
        - 7d 0d 5u 5u
        - 4u 3u
        - 5d 1u 1u
        - 3u 7u
        - 6d 7d 9d 6d 3u 4u
        - 1d 9d 0d 4u 6u
      deck: 8d 2d 4d 7d 7d 2d 6d 5d 5d 5d 6d 1d 9d 8d 9d 4d 7d 9d 6d 9d 7d 4d 6d 1d 0d 8d 3d
