# A game is a file in games/, or is spelled out here. $v0 counts the valid moves, and $v1 tells whether
# the game was won.
defaults:
  board: {}

cases:
  - id: part11-missing-file
    about: Both results are -1, and memory stays as it was.
    given:
      filename: {missing: no_such_game.txt}
    expect: {v0: -1, v1: -1}

  # Games that are not won.
  - id: part11-one-valid-move
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 0220
        board:
          - 2d 7d 5u
          - 4d 8u 7u 6u
          - 6u
          - 1d 3d 9u
          - 0d 5d 3u 1u
          - 8d 0u
          - 9d 6d 2d 4u 3u
          - 3d 1u
          - 7d 4d 4u
    expect: {v0: 1, v1: -2}

  - id: part11-one-invalid-move
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 0020
        board:
          - 2d 7d 5u
          - 4d 8u 7u 6u
          - 6u
          - 1d 3d 9u
          - 0d 5d 3u 1u
          - 8d 0u
          - 9d 6d 2d 4u 3u
          - 3d 1u
          - 7d 4d 4u
    expect: {v0: 0, v1: -2}

  - id: part11-every-kind-of-invalid-move
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 1001 0002 9020 0290 0320 8280 0020 4280 8220
        board:
          - 2d 7d 5u
          - 4d 8u 7u 6u
          - 6u
          - 1d 3d 9u
          - 0d 5d 3u 1u
          - 8d 0u
          - 9d 6d 2d 4u 3u
          - 3d 1u
          - 7d 4d 4u
    expect: {v0: 0, v1: -2}

  - id: part11-invalid-first-and-last-moves
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 9999 0220 5170 0000
        board:
          - 2d 7d 5u
          - 4d 8u 7u 6u
          - 6u
          - 1d 3d 9u
          - 0d 5d 3u 1u
          - 8d 0u
          - 9d 6d 2d 4u 3u
          - 3d 1u
          - 7d 4d 4u
    expect: {v0: 2, v1: -2}

  - id: part11-play-goes-on-after-a-move-of-all-zeros
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 0220 0000 8220 1130
        board:
          - 2d 7d 5u
          - 4d 8u 7u 6u
          - 6u
          - 1d 3d 9u
          - 0d 5d 3u 1u
          - 8d 0u
          - 9d 6d 2d 4u 3u
          - 3d 1u
          - 7d 4d 4u
    expect: {v0: 3, v1: -2}

  - id: part11-move-is-valid-only-once
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 5170 5170
        board:
          - 2d 7d 5u
          - 4d 8u 7u 6u
          - 6u
          - 1d 3d 9u
          - 0d 5d 3u 1u
          - 8d 0u
          - 9d 6d 2d 4u 3u
          - 3d 1u
          - 7d 4d 4u
    expect: {v0: 1, v1: -2}

  - id: part11-move-becomes-valid-later
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 8220 0220 8220
        board:
          - 2d 7d 5u
          - 4d 8u 7u 6u
          - 6u
          - 1d 3d 9u
          - 0d 5d 3u 1u
          - 8d 0u
          - 9d 6d 2d 4u 3u
          - 3d 1u
          - 7d 4d 4u
    expect: {v0: 2, v1: -2}

  - id: part11-deals-until-the-deck-is-empty
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d 5d 5d 1d 8d 0d 3d 6d 9d 2d
        moves: 0001 0001 0001
        board:
          - 2d 7d 5u
          - 4d 8u 7u 6u
          - 6u
          - 1d 3d 9u
          - 0d 5d 3u 1u
          - 8d 0u
          - 9d 6d 2d 4u 3u
          - 3d 1u
          - 7d 4d 4u
    expect: {v0: 2, v1: -2}

  - id: part11-deal-waits-for-an-empty-column-to-fill
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 0001 3220 0001
        board:
          - 2d 7d 5u
          - 4d 8u 7u 6u
          - ""
          - 1d 3d 9u
          - 0d 5d 3u 1u
          - 8d 0u
          - 9d 6d 2d 4u 3u
          - 3d 1u
          - 7d 4d 4u
    expect: {v0: 2, v1: -2}

  - id: part11-more-valid-moves-than-a-byte-counts
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves:
          0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000
          0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000
          0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000
          0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000
          0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000
          0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000
          0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000
          0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000
          0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000
          0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000
          0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000
          0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000
          0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000
          0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000 0010 1000
          0010 1000 0010 1000 0010 1000 0010 1000
        board: {0: 5u}
    expect: {v0: 260, v1: -2}

  - id: part11-board-cleared-but-deck-not-empty
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 1000 0001
        board: {0: 9u 8u 7u 6u 5u 4u 3u 2u 1u, 1: 0u}
    expect: {v0: 1, v1: -2}

  - id: part11-deck-empty-but-a-card-in-first-column
    given:
      filename:
        deck: 0d 0d 0d 0d 0d 0d 0d 0d 0d
        moves: 0001
        board:
          - 3d 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
    expect: {v0: 1, v1: -2}

  - id: part11-deck-empty-but-a-card-in-last-column
    given:
      filename:
        deck: 0d 0d 0d 0d 0d 0d 0d 0d 0d
        moves: 0001
        board:
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 3d 9u 8u 7u 6u 5u 4u 3u 2u 1u
    expect: {v0: 1, v1: -2}

  - id: part11-a-card-left-in-an-odd-column
    given:
      filename: {deck: "", moves: 0000, board: {5: 0u}}
    expect: {v0: 0, v1: -2}

  - id: part11-empty-deck-and-cards-in-a-middle-column
    given:
      filename:
        deck: ""
        moves: 8000
        board: {0: 9u 8u 7u 6u 5u 4u 3u 2u 1u, 4: 2d 5u, 8: 0u}
    expect: {v0: 1, v1: -2}

  # Games that are won.
  - id: part11-won-by-the-only-move
    given:
      filename:
        deck: ""
        moves: 8030
        board: {3: 9u 8u 7u 6u 5u, 8: 4u 3u 2u 1u 0u}
    expect: {v0: 1, v1: 1}

  - id: part11-won-by-a-deal
    given:
      filename:
        deck: 0d 0d 0d 0d 0d 0d 0d 0d 0d
        moves: 0001
        board:
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
    expect: {v0: 1, v1: 1}

  - id: part11-won-by-a-deal-and-a-move
    given:
      filename:
        deck: 0d 0d 0d 0d 0d 0d 0d 0d 2d
        moves: 0001 7080
        board:
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 1u
          - 9u 8u 7u 6u 5u 4u 3u
    expect: {v0: 2, v1: 1}

  - id: part11-moves-after-the-win-do-not-count
    given:
      filename:
        deck: 0d 2d 0d 0d 0d 0d 0d 0d 0d
        moves: 0001 0010 1000 0001 8070 1020
        board:
          - 1u
          - 9u 8u 7u 6u 5u 4u 3u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
    expect: {v0: 2, v1: 1}

  - id: part11-won-after-invalid-moves
    given:
      filename:
        deck: 0d 0d 0d 0d 0d 2d 0d 0d 0d
        moves: 4050 0001 0001 5040 4050
        board:
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 1u
          - 9u 8u 7u 6u 5u 4u 3u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
          - 9u 8u 7u 6u 5u 4u 3u 2u 1u
    expect: {v0: 2, v1: 1}

  # The hand-out's examples.
  - id: part11-example1
    given: {filename: games/game01.txt}
    expect:
      v0: 20
      v1: 1
      board: {}
      deck: ""

  - id: part11-example2
    given: {filename: games/game02.txt}
    expect:
      v0: 107
      v1: 1
      board: {}
      deck: ""

  - id: part11-example3
    given: {filename: games/game03.txt}
    expect:
      v0: 20
      v1: 1
      board: {}
      deck: ""

  - id: part11-example4
    given: {filename: games/game04.txt}
    expect:
      v0: 100
      v1: -2
      board:
        - 6d 8d 8u
        - 9d 1d 9d 5u 4u
        - 2d 3d 0u
        - 0d 9d 0d 5u
        - 3d 2d 9d 4u
        - 1d 4d 0d 0u
        - 7d 1d 2d 7u
        - 1d 5d 3d 8u
        - 3d 6d 6u
      deck:
        6d 0d 5d 4d 7d 4d 6d 2d 2d 4d 8d 2d 9d 7d 0d 9d 1d 2d 1d 5d 8d 4d 6d 7d 5d 6d 7d 8d 5d 9d
        8d 3d 7d 3d 3d 1d
