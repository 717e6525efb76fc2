# `<<: *board` takes the default board and replaces some of its columns.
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

cases:
  # 1: cleared, with cards left.
  - id: part07-one-face-down-card-is-turned-up
    given:
      board: {<<: *board, 3: 4d 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 3
    expect: {v0: 1}

  - id: part07-only-the-new-top-is-turned-up
    given:
      board: {<<: *board, 0: 8d 1d 5d 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 0
    expect: {v0: 1}

  - id: part07-one-face-up-card-stays-up
    given:
      board: {<<: *board, 5: 2u 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 5
    expect: {v0: 1}

  - id: part07-last-column-with-cards-left
    given:
      board: {<<: *board, 8: 6d 3d 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 8
    expect: {v0: 1}

  - id: part07-straight-on-another-nine
    given:
      board: {<<: *board, 2: 1d 9u 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 2
    expect: {v0: 1}

  - id: part07-straight-on-a-face-down-nine
    given:
      board: {<<: *board, 6: 9d 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 6
    expect: {v0: 1}

  - id: part07-straight-on-a-partial-run
    given:
      board: {<<: *board, 1: 3d 9u 8u 7u 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 1
    expect: {v0: 1}

  - id: part07-only-the-upper-of-two-straights
    given:
      board: {<<: *board, 4: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 4
    expect: {v0: 1}

  - id: part07-straight-on-a-tall-column
    given:
      board: {<<: *board, 7: 5d 0d 2d 8d 6d 1u 7u 3u 4u 9u 2u 0u 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 7
    expect: {v0: 1}

  # 2: cleared, leaving nothing.
  - id: part07-first-column-is-emptied
    given:
      board: {<<: *board, 0: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 0
    expect: {v0: 2}

  - id: part07-last-column-is-emptied
    given:
      board: {<<: *board, 8: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 8
    expect: {v0: 2}

  - id: part07-straights-in-other-columns-stay
    given:
      board:
        <<: *board
        2: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u
        3: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u
        4: 5d 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u
      col_num: 3
    expect: {v0: 2}

  # -1: an invalid column.
  - id: part07-column-minus-one
    given:
      board: {<<: *board, 8: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: -1
    expect: {v0: -1}

  - id: part07-column-nine
    given:
      board: {<<: *board, 0: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u, 8: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 9
    expect: {v0: -1}

  - id: part07-column-whose-low-byte-is-valid
    given:
      board: {<<: *board, 0: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 256
    expect: {v0: -1}

  - id: part07-very-negative-column
    given:
      board: {<<: *board, 0: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: -256
    expect: {v0: -1}

  # -2: fewer than ten cards.
  - id: part07-empty-column
    given:
      board: {<<: *board, 4: ""}
      col_num: 4
    expect: {v0: -2}

  - id: part07-one-card-column
    given:
      board: {<<: *board, 0: 0u}
      col_num: 0
    expect: {v0: -2}

  - id: part07-nine-cards-without-the-zero
    given:
      board: {<<: *board, 8: 9u 8u 7u 6u 5u 4u 3u 2u 1u}
      col_num: 8
    expect: {v0: -2}

  - id: part07-nine-cards-without-the-nine
    given:
      board: {<<: *board, 1: 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 1
    expect: {v0: -2}

  - id: part07-straight-in-the-next-column
    given:
      board: {<<: *board, 4: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u, 6: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 5
    expect: {v0: -2}

  # -3: ten cards or more, but no straight on top.
  - id: part07-only-the-nine-is-face-down
    given:
      board: {<<: *board, 2: 9d 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 2
    expect: {v0: -3}

  - id: part07-face-down-nine-above-other-cards
    given:
      board: {<<: *board, 8: 3d 5d 9d 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 8
    expect: {v0: -3}

  - id: part07-wrong-card-in-place-of-the-nine
    given:
      board: {<<: *board, 0: 8u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 0
    expect: {v0: -3}

  - id: part07-wrong-card-in-place-of-the-zero
    given:
      board: {<<: *board, 7: 9u 8u 7u 6u 5u 4u 3u 2u 1u 1u}
      col_num: 7
    expect: {v0: -3}

  - id: part07-wrong-card-in-the-middle
    given:
      board: {<<: *board, 3: 2d 9u 8u 7u 6u 5u 3u 3u 2u 1u 0u}
      col_num: 3
    expect: {v0: -3}

  - id: part07-two-cards-swapped
    given:
      board: {<<: *board, 5: 9u 8u 7u 5u 6u 4u 3u 2u 1u 0u}
      col_num: 5
    expect: {v0: -3}

  - id: part07-ascending-straight
    given:
      board: {<<: *board, 6: 0u 1u 2u 3u 4u 5u 6u 7u 8u 9u}
      col_num: 6
    expect: {v0: -3}

  - id: part07-one-card-above-a-straight
    given:
      board: {<<: *board, 1: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u 5u}
      col_num: 1
    expect: {v0: -3}

  - id: part07-second-zero-above-a-straight
    given:
      board: {<<: *board, 4: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u 0u}
      col_num: 4
    expect: {v0: -3}

  - id: part07-straight-interrupted-by-a-card
    given:
      board: {<<: *board, 2: 9u 8u 7u 6u 2u 5u 4u 3u 2u 1u 0u}
      col_num: 2
    expect: {v0: -3}

  - id: part07-ten-cards-that-end-at-one
    given:
      board: {<<: *board, 0: 4d 9u 8u 7u 6u 5u 4u 3u 2u 1u}
      col_num: 0
    expect: {v0: -3}

  - id: part07-run-that-wraps-from-zero-to-nine
    given:
      board: {<<: *board, 8: 8u 7u 6u 5u 4u 3u 2u 1u 0u 9u}
      col_num: 8
    expect: {v0: -3}

  # The hand-out's examples.
  - id: part07-example1
    given:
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
      col_num: 10
    expect:
      v0: -1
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

  - id: part07-example2
    given:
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
      col_num: 2
    expect:
      v0: -2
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

  - id: part07-example3
    given:
      board: {0: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u 2u 0u 6u}
      col_num: 0
    expect:
      v0: -3
      board: {0: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u 2u 0u 6u}

  - id: part07-example4
    given:
      board: {4: 9d 8d 7d 6u 5u 4u 3u 2u 1u 0u}
      col_num: 4
    expect:
      v0: -3
      board: {4: 9d 8d 7d 6u 5u 4u 3u 2u 1u 0u}

  - id: part07-example5
    given:
      board: {0: 2d 0d 6u 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 0
    expect:
      v0: 1
      board: {0: 2d 0d 6u}

  - id: part07-example6
    given:
      board: {4: 9u 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      col_num: 4
    expect:
      v0: 2
      board: {}
