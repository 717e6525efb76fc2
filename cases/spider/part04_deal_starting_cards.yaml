# The board starts empty, and the deck has 80 face-down cards.
defaults:
  board: {}

cases:
  - id: part04-sorted-deck
    about: No two neighbours are alike, so a card out of place shows.
    given:
      deck:
        0d 1d 2d 3d 4d 5d 6d 7d 8d 9d 0d 1d 2d 3d 4d 5d 6d 7d 8d 9d 0d 1d 2d 3d 4d 5d 6d 7d 8d 9d
        0d 1d 2d 3d 4d 5d 6d 7d 8d 9d 0d 1d 2d 3d 4d 5d 6d 7d 8d 9d 0d 1d 2d 3d 4d 5d 6d 7d 8d 9d
        0d 1d 2d 3d 4d 5d 6d 7d 8d 9d 0d 1d 2d 3d 4d 5d 6d 7d 8d 9d

  - id: part04-reversed-deck
    given:
      deck:
        9d 8d 7d 6d 5d 4d 3d 2d 1d 0d 9d 8d 7d 6d 5d 4d 3d 2d 1d 0d 9d 8d 7d 6d 5d 4d 3d 2d 1d 0d
        9d 8d 7d 6d 5d 4d 3d 2d 1d 0d 9d 8d 7d 6d 5d 4d 3d 2d 1d 0d 9d 8d 7d 6d 5d 4d 3d 2d 1d 0d
        9d 8d 7d 6d 5d 4d 3d 2d 1d 0d 9d 8d 7d 6d 5d 4d 3d 2d 1d 0d

  - id: part04-deck-grouped-by-rank
    about: Equal cards lie side by side.
    given:
      deck:
        0d 0d 0d 0d 0d 0d 0d 0d 1d 1d 1d 1d 1d 1d 1d 1d 2d 2d 2d 2d 2d 2d 2d 2d 3d 3d 3d 3d 3d 3d
        3d 3d 4d 4d 4d 4d 4d 4d 4d 4d 5d 5d 5d 5d 5d 5d 5d 5d 6d 6d 6d 6d 6d 6d 6d 6d 7d 7d 7d 7d
        7d 7d 7d 7d 8d 8d 8d 8d 8d 8d 8d 8d 9d 9d 9d 9d 9d 9d 9d 9d

  - id: part04-shuffled-deck
    given:
      deck:
        4d 6d 4d 5d 9d 0d 5d 0d 6d 2d 3d 2d 8d 5d 4d 8d 4d 4d 3d 0d 8d 7d 0d 6d 7d 2d 2d 0d 6d 1d
        5d 0d 0d 2d 6d 9d 2d 4d 4d 1d 3d 9d 8d 8d 0d 7d 3d 9d 3d 9d 7d 9d 8d 2d 3d 1d 1d 8d 5d 6d
        1d 7d 5d 1d 6d 8d 7d 5d 1d 7d 1d 6d 3d 7d 9d 2d 4d 5d 9d 3d

  # The hand-out's examples.
  - id: part04-example1
    given:
      board: {}
      deck:
        6d 4d 1d 2d 8d 3d 4d 8d 8d 2d 3d 9d 0d 7d 9d 0d 1d 0d 0d 7d 7d 9d 5d 6d 8d 4d 3d 1d 7d 6d
        8d 1d 2d 0d 4d 9d 8d 1d 8d 9d 6d 0d 6d 5d 7d 9d 1d 9d 4d 6d 5d 1d 7d 1d 5d 2d 6d 2d 8d 0d
        3d 6d 5d 3d 9d 0d 5d 3d 4d 5d 5d 7d 3d 4d 7d 4d 3d 2d 2d 2d
    expect:
      board:
        - 6d 2d 0d 1d 8u
        - 4d 3d 7d 7d 1u
        - 1d 9d 7d 6d 8u
        - 2d 0d 9d 8d 9u
        - 8d 7d 5d 1d 6u
        - 3d 9d 6d 2d 0u
        - 4d 0d 8d 0d 6u
        - 8d 1d 4d 4d 5u
        - 8d 0d 3d 9u
      deck:
        7d 9d 1d 9d 4d 6d 5d 1d 7d 1d 5d 2d 6d 2d 8d 0d 3d 6d 5d 3d 9d 0d 5d 3d 4d 5d 5d 7d 3d 4d
        7d 4d 3d 2d 2d 2d

  - id: part04-example2
    given:
      board: {}
      deck:
        8d 4d 6d 6d 5d 5d 4d 3d 7d 7d 5d 9d 1d 3d 4d 8d 7d 0d 1d 1d 2d 1d 4d 8d 6d 9d 2d 2d 6d 0d
        4d 2d 3d 8d 3d 4d 8d 6d 7d 7d 2d 3d 5d 1d 8d 9d 0d 0d 8d 6d 4d 0d 5d 0d 5d 1d 3d 5d 1d 7d
        8d 1d 9d 6d 7d 0d 9d 9d 2d 2d 9d 7d 5d 3d 4d 6d 0d 2d 9d 3d
    expect:
      board:
        - 8d 7d 1d 2d 8u
        - 4d 5d 1d 6d 6u
        - 6d 9d 2d 0d 7u
        - 6d 1d 1d 4d 7u
        - 5d 3d 4d 2d 2u
        - 5d 4d 8d 3d 3u
        - 4d 8d 6d 8d 5u
        - 3d 7d 9d 3d 1u
        - 7d 0d 2d 4u
      deck:
        8d 9d 0d 0d 8d 6d 4d 0d 5d 0d 5d 1d 3d 5d 1d 7d 8d 1d 9d 6d 7d 0d 9d 9d 2d 2d 9d 7d 5d 3d
        4d 6d 0d 2d 9d 3d
