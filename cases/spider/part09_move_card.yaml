# A case that gives no board or deck uses the default. `<<: *board` takes the default board and replaces
# some of its columns.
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
  # Some or all of a column, to an empty column or onto a card.
  - id: part09-top-card-from-first-column
    given: {move: column 0 row 2 to 2}
    expect: {v0: 1}

  - id: part09-top-card-from-last-column-to-first
    given: {move: column 8 row 2 to 0}
    expect: {v0: 1}

  - id: part09-onto-last-column-from-a-face-up-card
    about: The new top is face-up already, and stays so.
    given: {move: column 6 row 4 to 8}
    expect: {v0: 1}

  - id: part09-one-card-leaves-one-face-down
    given: {move: column 5 row 1 to 7}
    expect: {v0: 1}

  - id: part09-pack-leaves-one-face-down
    given: {move: column 1 row 1 to 3}
    expect: {v0: 1}

  - id: part09-two-card-pack
    given: {move: column 6 row 3 to 0}
    expect: {v0: 1}

  - id: part09-upper-part-of-a-run
    given:
      board: {<<: *board, 7: 3d 8u}
      move: column 1 row 2 to 7
    expect: {v0: 1}

  - id: part09-pack-from-row-ten
    given:
      board: {<<: *board, 4: 1d 4d 0d 7d 2d 8u 3u 9u 5u 1u 6u 5u 4u, 7: 3d 7u}
      move: column 4 row 10 to 7
    expect: {v0: 1}

  - id: part09-pack-from-row-twenty
    given:
      board: {<<: *board, 4: 1d 4d 0d 7d 2d 8u 7u 6u 3u 2u 9u 8u 7u 6u 5u 1u 0u 8u 7u 6u 5u 4u}
      move: column 4 row 20 to 2
    expect: {v0: 1}

  - id: part09-onto-a-tall-column
    given:
      board: {<<: *board, 4: 1d 4d 0d 7d 2d 8u 7u 6u 3u 2u 9u 8u 7u 6u 5u 1u 0u 8u 7u 6u 5u 4u}
      move: column 6 row 4 to 4
    expect: {v0: 1}

  - id: part09-only-card-onto-a-card
    given:
      board: {<<: *board, 7: 3d 7u}
      move: column 2 row 0 to 7
    expect: {v0: 1}

  - id: part09-whole-column-onto-a-one-card-column
    given:
      board: {<<: *board, 0: 5u 4u 3u}
      move: column 0 row 0 to 2
    expect: {v0: 1}

  - id: part09-only-card-to-an-empty-column
    given:
      board: {<<: *board, 0: ""}
      move: column 2 row 0 to 0
    expect: {v0: 1}

  - id: part09-whole-last-column-to-an-empty-column
    given:
      board: {<<: *board, 3: "", 8: 2u 1u}
      move: column 8 row 0 to 3
    expect: {v0: 1}

  - id: part09-top-card-to-empty-last-column
    given:
      board: {<<: *board, 8: ""}
      move: column 3 row 2 to 8
    expect: {v0: 1}

  - id: part09-pack-to-an-empty-column-from-a-face-up-card
    given:
      board: {<<: *board, 5: ""}
      move: column 1 row 2 to 5
    expect: {v0: 1}

  - id: part09-move-with-an-empty-deck
    given: {deck: "", move: column 0 row 2 to 2}
    expect: {v0: 1}

  # Moves that complete a straight, or nearly do.
  - id: part09-zero-completes-a-straight-and-empties-the-column
    given:
      board: {<<: *board, 0: 9u 8u 7u 6u 5u 4u 3u 2u 1u}
      move: column 5 row 1 to 0
    expect: {v0: 1}

  - id: part09-straight-uncovers-a-face-down-card
    given:
      board: {<<: *board, 8: 6d 2d 9u 8u 7u 6u 5u 4u 3u 2u 1u}
      move: column 5 row 1 to 8
    expect: {v0: 1}

  - id: part09-straight-uncovers-a-face-up-card
    given:
      board: {<<: *board, 4: 7d 3u 2u 1u 0u, 6: 1d 2u 9u 8u 7u 6u 5u 4u}
      move: column 4 row 1 to 6
    expect: {v0: 1}

  - id: part09-nine-cards-complete-a-straight
    given:
      board: {<<: *board, 1: 4d 8u 7u 6u 5u 4u 3u 2u 1u 0u}
      move: column 1 row 1 to 3
    expect: {v0: 1}

  - id: part09-straight-empties-both-columns
    given:
      board: {<<: *board, 2: 9u 8u 7u 6u 5u, 7: 4u 3u 2u 1u 0u}
      move: column 7 row 0 to 2
    expect: {v0: 1}

  - id: part09-run-that-ends-at-one-stays
    given:
      board: {<<: *board, 2: 5d 9u 8u 7u 6u 5u 4u 3u 2u}
      move: column 7 row 1 to 2
    expect: {v0: 1}

  - id: part09-run-on-a-face-down-nine-stays
    given:
      board: {<<: *board, 2: 9d 8u 7u 6u 5u 4u 3u 2u 1u}
      move: column 5 row 1 to 2
    expect: {v0: 1}

  # Deals.
  - id: part09-deal-the-last-nine-cards
    given: {deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d, move: deal}
    expect: {v0: 1}

  - id: part09-deal-completes-a-straight-in-first-column
    given:
      board: {<<: *board, 0: 9u 8u 7u 6u 5u 4u 3u 2u 1u}
      deck: 0d 8d 2d 5d 8d 2d 5d 8d 2d 2d 6d 4d 8d 1d 7d 3d 9d 5d
      move: deal
    expect: {v0: 1}

  - id: part09-deal-completes-a-straight-in-last-column
    given:
      board: {<<: *board, 8: 3d 6d 9u 8u 7u 6u 5u 4u 3u 2u 1u}
      deck: 5d 8d 2d 5d 8d 2d 5d 8d 0d 2d 6d 4d 8d 1d 7d 3d 9d 5d
      move: deal
    expect: {v0: 1}

  - id: part09-deal-completes-three-straights
    given:
      board:
        <<: *board
        1: 2d 9u 8u 7u 6u 5u 4u 3u 2u 1u
        2: 9u 8u 7u 6u 5u 4u 3u 2u 1u
        7: 4u 9u 8u 7u 6u 5u 4u 3u 2u 1u
      deck: 5d 0d 0d 5d 8d 2d 5d 0d 2d 2d 6d 4d 8d 1d 7d 3d 9d 5d
      move: deal
    expect: {v0: 1}

  - id: part09-deal-completes-a-straight-in-every-column
    given:
      board:
        - 9u 8u 7u 6u 5u 4u 3u 2u 1u
        - 4d 9u 8u 7u 6u 5u 4u 3u 2u 1u
        - 9u 8u 7u 6u 5u 4u 3u 2u 1u
        - 4d 9u 8u 7u 6u 5u 4u 3u 2u 1u
        - 9u 8u 7u 6u 5u 4u 3u 2u 1u
        - 4d 9u 8u 7u 6u 5u 4u 3u 2u 1u
        - 9u 8u 7u 6u 5u 4u 3u 2u 1u
        - 4d 9u 8u 7u 6u 5u 4u 3u 2u 1u
        - 9u 8u 7u 6u 5u 4u 3u 2u 1u
      deck: 0d 0d 0d 0d 0d 0d 0d 0d 0d 2d 6d 4d 8d 1d 7d 3d 9d 5d
      move: deal
    expect: {v0: 1}

  - id: part09-deal-misses-a-straight
    given:
      board: {<<: *board, 3: 9u 8u 7u 6u 5u 4u 3u 2u 1u}
      deck: 5d 8d 0d 5d 0d 2d 5d 8d 2d 2d 6d 4d 8d 1d 7d 3d 9d 5d
      move: deal
    expect: {v0: 1}

  # Every kind of illegal move gives -1 and changes nothing.
  - id: part09-malformed-deal
    given: {move: 0x01020200}
    expect: {v0: -1}

  - id: part09-bad-deal-byte
    given: {move: 0x02000000}
    expect: {v0: -1}

  - id: part09-deal-from-an-empty-deck
    given: {deck: "", move: deal}
    expect: {v0: -1}

  - id: part09-deal-with-an-empty-column
    given:
      board: {<<: *board, 8: ""}
      move: deal
    expect: {v0: -1}

  - id: part09-invalid-column
    given: {move: column 0 row 2 to 9}
    expect: {v0: -1}

  - id: part09-invalid-row
    given: {move: column 0 row 3 to 2}
    expect: {v0: -1}

  - id: part09-same-column
    given: {move: column 8 row 2 to 8}
    expect: {v0: -1}

  - id: part09-face-down-card
    given:
      board: {<<: *board, 0: "", 8: 7d 5d 4u}
      move: column 8 row 1 to 0
    expect: {v0: -1}

  - id: part09-broken-pack
    given: {move: column 4 row 2 to 8}
    expect: {v0: -1}

  - id: part09-card-that-does-not-fit
    given: {move: column 8 row 2 to 2}
    expect: {v0: -1}

  # The hand-out's examples.
  - id: part09-example1
    given:
      board:
        - 8d 4d 4d 1d 5u
        - 7d 1d 8d 0d 5u
        - 8d 4d 2d 4d 6u
        - 4d 6d 5d 2d 4u
        - 1d 3d 8d 5d 0u
        - 6d 7d 7d 1d 5u
        - 6d 9d 2d 6d 8u
        - 7d 6d 2d 7d 7u
        - 3d 3d 8d 9u
      deck:
        9d 0d 2d 5d 4d 9d 0d 2d 1d 0d 3d 6d 9d 8d 9d 5d 0d 6d 5d 2d 3d 3d 4d 3d 2d 8d 3d 7d 1d 1d
        7d 9d 1d 9d 0d 0d
      move: 0x00070402
    expect:
      v0: 1
      board:
        - 8d 4d 4d 1d 5u
        - 7d 1d 8d 0d 5u
        - 8d 4d 2d 4u
        - 4d 6d 5d 2d 4u
        - 1d 3d 8d 5d 0u
        - 6d 7d 7d 1d 5u
        - 6d 9d 2d 6d 8u
        - 7d 6d 2d 7d 7u 6u
        - 3d 3d 8d 9u
      deck:
        9d 0d 2d 5d 4d 9d 0d 2d 1d 0d 3d 6d 9d 8d 9d 5d 0d 6d 5d 2d 3d 3d 4d 3d 2d 8d 3d 7d 1d 1d
        7d 9d 1d 9d 0d 0d

  - id: part09-example2
    given:
      board:
        - 9d 6d 3d 5d 3u
        - 9d 8d 1d 2d 8u
        - 7d 4d 7d 4d 4u
        - 2d 7d 2d 1d 0u
        - 0d 6d 3d 5d 8u
        - 1d 8d 1d 6d 6u
        - 2d 0d 3d 7d 2u
        - 6d 4d 3d 7d 2u
        - 0d 8d 5d 9u
      deck:
        0d 7d 4d 1d 2d 1d 1d 9d 5d 9d 0d 8d 1d 6d 4d 8d 5d 8d 3d 4d 4d 6d 9d 5d 6d 5d 9d 0d 2d 7d
        7d 0d 3d 3d 9d 5d
      move: 0x00000207
    expect:
      v0: -1
      board:
        - 9d 6d 3d 5d 3u
        - 9d 8d 1d 2d 8u
        - 7d 4d 7d 4d 4u
        - 2d 7d 2d 1d 0u
        - 0d 6d 3d 5d 8u
        - 1d 8d 1d 6d 6u
        - 2d 0d 3d 7d 2u
        - 6d 4d 3d 7d 2u
        - 0d 8d 5d 9u
      deck:
        0d 7d 4d 1d 2d 1d 1d 9d 5d 9d 0d 8d 1d 6d 4d 8d 5d 8d 3d 4d 4d 6d 9d 5d 6d 5d 9d 0d 2d 7d
        7d 0d 3d 3d 9d 5d

  - id: part09-example3
    given:
      board:
        - 9d 6d 3u
        - 9d 8d 1d 2d 8u 7u
        - 8u 7u 6u 5u 4u 3u 2u 1u
        - 2d 7u 6u 5u 4u 3u 2u
        - 0u
        - ""
        - ""
        - 6d 4d 3u 2u 1u 0u
        - 0d 8u 7u
      deck:
        0d 7d 4d 1d 2d 1d 1d 9d 5d 9d 0d 8d 1d 6d 4d 8d 5d 8d 3d 4d 4d 6d 9d 5d 6d 5d 9d 0d 2d 7d
        7d 0d 3d 3d 9d 5d
      move: 0x00060207
    expect:
      v0: 1
      board:
        - 9d 6d 3u
        - 9d 8d 1d 2d 8u 7u
        - 8u 7u 6u 5u 4u 3u 2u 1u
        - 2d 7u 6u 5u 4u 3u 2u
        - 0u
        - ""
        - 3u 2u 1u 0u
        - 6d 4u
        - 0d 8u 7u
      deck:
        0d 7d 4d 1d 2d 1d 1d 9d 5d 9d 0d 8d 1d 6d 4d 8d 5d 8d 3d 4d 4d 6d 9d 5d 6d 5d 9d 0d 2d 7d
        7d 0d 3d 3d 9d 5d

  - id: part09-example4
    given:
      board:
        - 9d 6d 3u 2u 1u
        - 9d 8u
        - 8u 7u 6u 5u 4u 3u 2u 1u 0u
        - 2u
        - ""
        - 7u 6u 5u 4u 3u 2u
        - 8u 7u
        - 6d 4u 3u 2u 1u 0u
        - 0d 8u 7u
      deck:
        0d 7d 4d 1d 2d 1d 1d 9d 5d 9d 0d 8d 1d 6d 4d 8d 5d 8d 3d 4d 4d 6d 9d 5d 6d 5d 9d 0d 2d 7d
        7d 0d 3d 3d 9d 5d
      move: 0x00010102
    expect:
      v0: 1
      board:
        - 9d 6d 3u 2u 1u
        - 9d 8u 7u 6u 5u 4u 3u 2u 1u 0u
        - 8u
        - 2u
        - ""
        - 7u 6u 5u 4u 3u 2u
        - 8u 7u
        - 6d 4u 3u 2u 1u 0u
        - 0d 8u 7u
      deck:
        0d 7d 4d 1d 2d 1d 1d 9d 5d 9d 0d 8d 1d 6d 4d 8d 5d 8d 3d 4d 4d 6d 9d 5d 6d 5d 9d 0d 2d 7d
        7d 0d 3d 3d 9d 5d

  - id: part09-example5
    given:
      board:
        - 9d 6d 3u 2u 1u
        - 9d 8u
        - 8u 7u 6u 5u 4u 3u 2u 1u 0u
        - 2u
        - ""
        - 7u 6u 5u 4u 3u 2u
        - 8u 7u
        - 6d 4u 3u 2u 1u 0u
        - 0d 8u 7u
      deck:
        0d 7d 4d 1d 2d 1d 1d 9d 5d 9d 0d 8d 1d 6d 4d 8d 5d 8d 3d 4d 4d 6d 9d 5d 6d 5d 9d 0d 2d 7d
        7d 0d 3d 3d 9d 5d
      move: 0x00040005
    expect:
      v0: 1
      board:
        - 9d 6d 3u 2u 1u
        - 9d 8u
        - 8u 7u 6u 5u 4u 3u 2u 1u 0u
        - 2u
        - 7u 6u 5u 4u 3u 2u
        - ""
        - 8u 7u
        - 6d 4u 3u 2u 1u 0u
        - 0d 8u 7u
      deck:
        0d 7d 4d 1d 2d 1d 1d 9d 5d 9d 0d 8d 1d 6d 4d 8d 5d 8d 3d 4d 4d 6d 9d 5d 6d 5d 9d 0d 2d 7d
        7d 0d 3d 3d 9d 5d

  - id: part09-example6
    given:
      board:
        - 9d 6d 3u 2u 1u
        - 9d 8u
        - 8u 7u 6u 5u 4u 3u 2u 1u 0u
        - 2u
        - 7u
        - 7u 6u 5u 4u 3u 2u
        - 8u
        - 6d 4u 3u 2u 1u 0u
        - 0d 8u 7u
      deck:
        0d 7d 4d 1d 2d 1d 1d 9d 5d 9d 0d 8d 1d 6d 4d 8d 5d 8d 3d 4d 4d 6d 9d 5d 6d 5d 9d 0d 2d 7d
        7d 0d 3d 3d 9d 5d
      move: 0x00060005
    expect:
      v0: 1
      board:
        - 9d 6d 3u 2u 1u
        - 9d 8u
        - 8u 7u 6u 5u 4u 3u 2u 1u 0u
        - 2u
        - 7u
        - ""
        - 8u 7u 6u 5u 4u 3u 2u
        - 6d 4u 3u 2u 1u 0u
        - 0d 8u 7u
      deck:
        0d 7d 4d 1d 2d 1d 1d 9d 5d 9d 0d 8d 1d 6d 4d 8d 5d 8d 3d 4d 4d 6d 9d 5d 6d 5d 9d 0d 2d 7d
        7d 0d 3d 3d 9d 5d

  - id: part09-example7
    given:
      board:
        - 9d 6d 3u 2u 1u
        - 9d 8u
        - 8u 7u 6u 5u 4u 3u 2u 1u 0u
        - 2u
        - 7u
        - 7u 6u 5u 4u 3u 2u
        - 8u
        - 6d 4u 3u 2u 1u 0u
        - 0d 8u 7u
      deck:
        0d 7d 4d 1d 2d 1d 1d 9d 5d 9d 0d 8d 1d 6d 4d 8d 5d 8d 3d 4d 4d 6d 9d 5d 6d 5d 9d 0d 2d 7d
        7d 0d 3d 3d 9d 5d
      move: 0x01000000
    expect:
      v0: 1
      board:
        - 9d 6d 3u 2u 1u 0u
        - 9d 8u 7u
        - 8u 7u 6u 5u 4u 3u 2u 1u 0u 4u
        - 2u 1u
        - 7u 2u
        - 7u 6u 5u 4u 3u 2u 1u
        - 8u 1u
        - 6d 4u 3u 2u 1u 0u 9u
        - 0d 8u 7u 5u
      deck: 9d 0d 8d 1d 6d 4d 8d 5d 8d 3d 4d 4d 6d 9d 5d 6d 5d 9d 0d 2d 7d 7d 0d 3d 3d 9d 5d
