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
  # 1: a legal deal.
  - id: part06-deal-from-exactly-nine-cards
    given: {deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d, move: deal}
    expect: {v0: 1}

  - id: part06-deal-from-ten-cards
    given: {deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d 5d, move: deal}
    expect: {v0: 1}

  - id: part06-deal-onto-one-card-columns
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
      move: deal
    expect: {v0: 1}

  # 2: a legal move to an empty column.
  - id: part06-to-empty-first-column
    given:
      board: {<<: *board, 0: ""}
      move: column 8 row 2 to 0
    expect: {v0: 2}

  - id: part06-to-empty-last-column
    given:
      board: {<<: *board, 8: ""}
      move: column 0 row 2 to 8
    expect: {v0: 2}

  - id: part06-nine-to-an-empty-column
    given:
      board: {<<: *board, 5: ""}
      move: column 3 row 2 to 5
    expect: {v0: 2}

  - id: part06-whole-column-to-an-empty-column
    given:
      board: {<<: *board, 2: 6u 5u 4u, 7: ""}
      move: column 2 row 0 to 7
    expect: {v0: 2}

  - id: part06-to-an-empty-column-with-an-empty-deck
    given:
      board: {<<: *board, 2: ""}
      deck: ""
      move: column 5 row 1 to 2
    expect: {v0: 2}

  # 3: a legal move onto a card.
  - id: part06-from-first-column-onto-a-one-card-column
    given: {move: column 0 row 2 to 2}
    expect: {v0: 3}

  - id: part06-from-last-column-onto-first
    given: {move: column 8 row 2 to 0}
    expect: {v0: 3}

  - id: part06-onto-last-column
    given: {move: column 6 row 4 to 8}
    expect: {v0: 3}

  - id: part06-zero-onto-one
    given: {move: column 5 row 1 to 7}
    expect: {v0: 3}

  - id: part06-pack-led-by-eight-onto-nine
    given: {move: column 1 row 1 to 3}
    expect: {v0: 3}

  - id: part06-upper-part-of-a-run
    given:
      board: {<<: *board, 7: 3d 8u}
      move: column 1 row 2 to 7
    expect: {v0: 3}

  - id: part06-only-card-of-a-column
    given:
      board: {<<: *board, 7: 3d 7u}
      move: column 2 row 0 to 7
    expect: {v0: 3}

  - id: part06-top-card-above-a-broken-run
    about: Only the cards that move have to descend.
    given:
      board: {<<: *board, 2: 2u}
      move: column 4 row 3 to 2
    expect: {v0: 3}

  - id: part06-eight-card-pack
    given:
      board: {<<: *board, 1: 4d 2u 8u 7u 6u 5u 4u 3u 2u 1u}
      move: column 1 row 2 to 3
    expect: {v0: 3}

  - id: part06-pack-from-row-ten
    given:
      board: {<<: *board, 4: 1d 4d 0d 7d 2d 8u 3u 9u 5u 1u 6u 5u 4u, 7: 3d 7u}
      move: column 4 row 10 to 7
    expect: {v0: 3}

  - id: part06-pack-from-row-twenty
    given:
      board: {<<: *board, 4: 1d 4d 0d 7d 2d 8u 7u 6u 3u 2u 9u 8u 7u 6u 5u 1u 0u 8u 7u 6u 5u 4u}
      move: column 4 row 20 to 2
    expect: {v0: 3}

  - id: part06-onto-a-tall-column
    given:
      board: {<<: *board, 4: 1d 4d 0d 7d 2d 8u 7u 6u 3u 2u 9u 8u 7u 6u 5u 1u 0u 8u 7u 6u 5u 4u}
      move: column 6 row 4 to 4
    expect: {v0: 3}

  - id: part06-onto-a-card-with-an-empty-deck
    given: {deck: "", move: column 0 row 2 to 2}
    expect: {v0: 3}

  - id: part06-onto-a-card-while-another-column-is-empty
    given:
      board: {<<: *board, 4: ""}
      move: column 8 row 2 to 0
    expect: {v0: 3}

  # -1: a malformed deal-move.
  - id: part06-deal-with-a-donor
    given: {move: 0x01000003}
    expect: {v0: -1}

  - id: part06-deal-with-a-row
    given: {move: 0x01000200}
    expect: {v0: -1}

  - id: part06-deal-with-a-recipient
    given: {move: 0x01040000}
    expect: {v0: -1}

  - id: part06-deal-byte-on-a-legal-move
    given: {move: 0x01020200}
    expect: {v0: -1}

  - id: part06-deal-whose-bytes-cancel-out
    about: As signed bytes, the donor and the row add up to zero.
    given: {move: 0x0100ff01}
    expect: {v0: -1}

  - id: part06-deal-byte-two
    given: {move: 0x02000000}
    expect: {v0: -1}

  - id: part06-deal-byte-three
    given: {move: 0x03000000}
    expect: {v0: -1}

  - id: part06-deal-byte-0x80-on-a-legal-move
    given: {move: 0x80020200}
    expect: {v0: -1}

  - id: part06-deal-byte-0x81
    given: {move: 0x81000000}
    expect: {v0: -1}

  - id: part06-deal-byte-0xff
    given: {move: 0xff000000}
    expect: {v0: -1}

  # -2: a deal that cannot be made.
  - id: part06-deal-with-first-column-empty
    given:
      board: {<<: *board, 0: ""}
      move: deal
    expect: {v0: -2}

  - id: part06-deal-with-a-middle-column-empty
    given:
      board: {<<: *board, 5: ""}
      move: deal
    expect: {v0: -2}

  - id: part06-deal-with-last-column-empty
    given:
      board: {<<: *board, 8: ""}
      move: deal
    expect: {v0: -2}

  - id: part06-deal-with-deck-and-board-empty
    given:
      board: {}
      deck: ""
      move: deal
    expect: {v0: -2}

  # -3: an invalid column.
  - id: part06-donor-nine
    given: {move: column 9 row 0 to 2}
    expect: {v0: -3}

  - id: part06-recipient-nine
    given: {move: column 0 row 2 to 9}
    expect: {v0: -3}

  - id: part06-donor-whose-low-digit-is-valid
    given: {move: column 16 row 2 to 2}
    expect: {v0: -3}

  - id: part06-recipient-whose-low-digit-is-valid
    given: {move: column 0 row 2 to 18}
    expect: {v0: -3}

  - id: part06-donor-0xff
    given: {move: column 255 row 0 to 2}
    expect: {v0: -3}

  - id: part06-recipient-0x82
    given: {move: column 0 row 2 to 130}
    expect: {v0: -3}

  # -4: an invalid row.
  - id: part06-row-equal-to-the-size
    given: {move: column 0 row 3 to 2}
    expect: {v0: -4}

  - id: part06-row-one-of-a-one-card-column
    given: {move: column 2 row 1 to 1}
    expect: {v0: -4}

  - id: part06-row-zero-of-an-empty-donor
    given:
      board: {<<: *board, 3: ""}
      move: column 3 row 0 to 2
    expect: {v0: -4}

  - id: part06-row-valid-only-in-the-recipient
    given: {move: column 5 row 3 to 6}
    expect: {v0: -4}

  - id: part06-row-whose-low-digit-is-valid
    given: {move: column 0 row 18 to 2}
    expect: {v0: -4}

  - id: part06-row-0xff
    given: {move: column 0 row 255 to 2}
    expect: {v0: -4}

  # -5: the same column twice.
  - id: part06-move-of-all-zeros
    given:
      board: {<<: *board, 0: 5u}
      move: 0x00000000
    expect: {v0: -5}

  - id: part06-last-column-to-itself
    given: {move: column 8 row 2 to 8}
    expect: {v0: -5}

  # -6: a face-down card.
  - id: part06-face-down-card-in-row-zero
    given:
      board: {<<: *board, 1: 8u}
      move: column 8 row 0 to 1
    expect: {v0: -6}

  - id: part06-face-down-card-that-would-fit
    about: The ranks descend and fit the recipient, so only the side is wrong.
    given:
      board: {<<: *board, 6: 9d 6d 5d 4u 3u}
      move: column 6 row 2 to 2
    expect: {v0: -6}

  # -7: cards that do not descend one by one.
  - id: part06-pack-with-a-gap
    given: {move: column 4 row 2 to 8}
    expect: {v0: -7}

  - id: part06-pack-that-ascends
    given:
      board: {<<: *board, 4: 0d 3u 4u}
      move: column 4 row 1 to 8
    expect: {v0: -7}

  - id: part06-pack-of-equal-ranks
    given:
      board: {<<: *board, 4: 0d 3u 3u}
      move: column 4 row 1 to 8
    expect: {v0: -7}

  - id: part06-pack-broken-at-its-first-step
    given:
      board: {<<: *board, 1: 4d 8u 6u 5u 4u}
      move: column 1 row 1 to 3
    expect: {v0: -7}

  - id: part06-pack-broken-in-the-middle
    given:
      board: {<<: *board, 1: 4d 8u 7u 5u 4u}
      move: column 1 row 1 to 3
    expect: {v0: -7}

  - id: part06-pack-broken-at-its-last-step
    given:
      board: {<<: *board, 1: 8u 7u 6u 4u}
      move: column 1 row 0 to 3
    expect: {v0: -7}

  - id: part06-pack-whose-ends-fit-a-run
    given:
      board: {<<: *board, 1: 4d 8u 6u 7u 5u}
      move: column 1 row 1 to 3
    expect: {v0: -7}

  - id: part06-pack-that-wraps-from-zero-to-nine
    given:
      board: {<<: *board, 5: 8d 0u 9u}
      move: column 5 row 1 to 7
    expect: {v0: -7}

  # -8: a card that does not fit.
  - id: part06-onto-an-equal-rank
    given: {move: column 2 row 0 to 1}
    expect: {v0: -8}

  - id: part06-onto-one-rank-lower
    given: {move: column 2 row 0 to 0}
    expect: {v0: -8}

  - id: part06-onto-two-ranks-higher
    given: {move: column 8 row 2 to 2}
    expect: {v0: -8}

  - id: part06-nine-onto-zero
    given: {move: column 3 row 2 to 5}
    expect: {v0: -8}

  - id: part06-only-the-top-of-the-pack-fits
    given: {move: column 6 row 3 to 8}
    expect: {v0: -8}

  - id: part06-fits-only-a-buried-card
    given:
      board: {<<: *board, 1: 7u 7u 2u}
      move: column 2 row 0 to 1
    expect: {v0: -8}

  # Two things at once: the earlier error wins, and any error beats an empty recipient.
  - id: part06-malformed-deal-before-empty-deck
    given: {deck: "", move: 0x01000001}
    expect: {v0: -1}

  - id: part06-malformed-deal-before-empty-column
    given:
      board: {<<: *board, 4: ""}
      move: 0x01010000
    expect: {v0: -1}

  - id: part06-malformed-deal-before-invalid-column
    given: {move: 0x01090009}
    expect: {v0: -1}

  - id: part06-bad-deal-byte-before-invalid-row
    given: {move: 0x02020900}
    expect: {v0: -1}

  - id: part06-invalid-column-before-invalid-row
    given: {move: column 0 row 7 to 9}
    expect: {v0: -3}

  - id: part06-invalid-column-before-same-column
    given: {move: column 9 row 0 to 9}
    expect: {v0: -3}

  - id: part06-invalid-column-before-face-down
    given: {move: column 0 row 0 to 9}
    expect: {v0: -3}

  - id: part06-invalid-column-before-broken-pack
    given: {move: column 4 row 2 to 9}
    expect: {v0: -3}

  - id: part06-invalid-column-with-an-empty-deck
    given: {deck: "", move: column 10 row 0 to 1}
    expect: {v0: -3}

  - id: part06-invalid-row-before-same-column
    given: {move: column 2 row 1 to 2}
    expect: {v0: -4}

  - id: part06-empty-column-to-itself
    given:
      board: {<<: *board, 3: ""}
      move: column 3 row 0 to 3
    expect: {v0: -4}

  - id: part06-invalid-row-before-empty-recipient
    given:
      board: {<<: *board, 1: ""}
      move: column 0 row 3 to 1
    expect: {v0: -4}

  - id: part06-same-column-before-face-down
    given: {move: column 6 row 1 to 6}
    expect: {v0: -5}

  - id: part06-same-column-before-broken-pack
    given: {move: column 4 row 2 to 4}
    expect: {v0: -5}

  - id: part06-face-down-before-broken-pack
    given: {move: column 4 row 1 to 2}
    expect: {v0: -6}

  - id: part06-face-down-before-misfit
    given:
      board: {<<: *board, 6: 9d 6d 5d 4u 3u}
      move: column 6 row 2 to 3
    expect: {v0: -6}

  - id: part06-face-down-before-empty-recipient
    given:
      board: {<<: *board, 0: "", 8: 7d 5d 4u}
      move: column 8 row 1 to 0
    expect: {v0: -6}

  - id: part06-broken-pack-before-misfit
    given: {move: column 4 row 2 to 3}
    expect: {v0: -7}

  - id: part06-broken-pack-before-empty-recipient
    given:
      board: {<<: *board, 0: ""}
      move: column 4 row 2 to 0
    expect: {v0: -7}

  # The hand-out's examples.
  - id: part06-example1
    given:
      board:
        - 4d 5d 7d 1d 2u
        - 6d 4d 1d 2d 7u
        - 0d 3d 6d 9d 9u
        - 6d 3d 5d 7d 4u
        - 3d 7d 1d 5d 9u
        - 1d 0d 7d 6d 2u
        - 0d 6d 0d 3d 2u
        - 2d 5d 7d 1d 8u
        - 5d 8d 2d 8u
      deck:
        9d 9d 4d 8d 3d 8d 1d 0d 8d 3d 7d 8d 6d 7d 9d 1d 2d 9d 4d 5d 3d 2d 6d 5d 4d 0d 6d 9d 4d 3d
        0d 5d 8d 0d 4d 1d
      move: 0x01000000
    expect: {v0: 1}

  - id: part06-example2
    given:
      board:
        - 4d 5d 7d 1d 2u
        - ""
        - 0d 3d 6d 9d 9u
        - 6d 3d 5d 7d 4u
        - 3d 7d 1d 5d 9u
        - 1d 0d 7u 6u 5u
        - 0d 6d 0d 3d 2u
        - 2d 5d 7d 1d 8u
        - 5d 8d 2d 8u
      deck:
        9d 9d 4d 8d 3d 8d 1d 0d 8d 3d 7d 8d 6d 7d 9d 1d 2d 9d 4d 5d 3d 2d 6d 5d 4d 0d 6d 9d 4d 3d
        0d 5d 8d 0d 4d 1d
      move: 0x00010205
    expect: {v0: 2}

  - id: part06-example3
    given:
      board:
        - 4d 5d 7d 1d 2u
        - ""
        - 0d 3d 6d 9d 9u
        - 6d 3d 5d 7d 4u
        - 3d 7d 1d 5d 9u
        - 1d 0d 7u 6u 5u
        - 0d 6d 0d 3d 2u
        - 2d 5d 7d 1d 8u
        - 5d 8d 2d 8u
      deck:
        4d 6d 0d 6d 3d 1d 0d 2d 5d 5d 4d 3d 3d 7d 0d 6d 5d 8d 7d 1d 6d 5d 1d 7d 0d 7d 2d 1d 2d 9d
        7d 5d 6d 3d 1d 8d 2d 7d 9d 4d 9d 2d 2d 8d 9d 9d 4d 8d 3d 8d 1d 0d 8d 3d 7d 8d 6d 7d 9d 1d
        2d 9d 4d 5d 3d 2d 6d 5d 4d 0d 6d 9d 4d 3d 0d 5d 8d 0d 4d 1d
      move: 0x00010403
    expect: {v0: 2}

  - id: part06-example4
    given:
      board:
        - 4d 5d 7d 1d 2u
        - 6d 4d 1d 2d 7u
        - 0d 3d 6d 9d 9u
        - 6d 3d 5d 7d 4u
        - 3d 7d 1d 5d 9u
        - 1d 0d 7d 6d 2u
        - 0d 6d 0d 3u 2u
        - 2d 5d 7d 1d 8u
        - 5d 8d 2d 8u
      deck:
        9d 9d 4d 8d 3d 8d 1d 0d 8d 3d 7d 8d 6d 7d 9d 1d 2d 9d 4d 5d 3d 2d 6d 5d 4d 0d 6d 9d 4d 3d
        0d 5d 8d 0d 4d 1d
      move: 0x00030306
    expect: {v0: 3}

  - id: part06-example5
    given:
      board:
        - 4d 5d 7d 1d 2u
        - 6d 4d 1d 2d 7u
        - 0d 3d 6d 9d 9u
        - 6d 3d 5d 7d 4u
        - 3d 7d 1d 5d 9u
        - 1d 0d 7d 6d 2u
        - 0d 6d 0d 3u 2u
        - 2d 5d 7d 1d 8u
        - 5d 8d 2d 8u
      deck: ""
      move: 0x06030102
    expect: {v0: -1}

  - id: part06-example6
    given:
      board:
        - 4d 5d 7d 1d 2u
        - 6d 4d 1d 2d 7u
        - 0d 3d 6d 9d 9u
        - 6d 3d 5d 7d 4u
        - 3d 7d 1d 5d 9u
        - 1d 0d 7d 6d 2u
        - 0d 6d 0d 3u 2u
        - 2d 5d 7d 1d 8u
        - 5d 8d 2d 8u
      deck: ""
      move: 0x01000000
    expect: {v0: -2}

  - id: part06-example7
    given:
      board:
        - 4d 5d 7d 1d 2u
        - 6d 4d 1d 2d 7u
        - 0d 3d 6d 9d 9u
        - 6d 3d 5d 7d 4u
        - 3d 7d 1d 5d 9u
        - 1d 0d 7d 6d 2u
        - 0d 6d 0d 3u 2u
        - 2d 5d 7d 1d 8u
        - 5d 8d 2d 8u
      deck:
        4d 6d 0d 6d 3d 1d 0d 2d 5d 5d 4d 3d 3d 7d 0d 6d 5d 8d 7d 1d 6d 5d 1d 7d 0d 7d 2d 1d 2d 9d
        7d 5d 6d 3d 1d 8d 2d 7d 9d 4d 9d 2d 2d 8d 9d 9d 4d 8d 3d 8d 1d 0d 8d 3d 7d 8d 6d 7d 9d 1d
        2d 9d 4d 5d 3d 2d 6d 5d 4d 0d 6d 9d 4d 3d 0d 5d 8d 0d 4d 1d
      move: 0x00110401
    expect: {v0: -3}

  - id: part06-example8
    given:
      board:
        - 4d 5d 7d 1d 2u
        - 6d 4d 1d 2d 7u
        - 0d 3d 6d 9d 9u
        - 6d 3d 5d 7d 4u
        - 3d 7d 1d 5d 9u
        - 1d 0d 7d 6d 2u
        - 0d 6d 0d 3u 2u
        - 2d 5d 7d 1d 8u
        - 5d 8d 2d 8u
      deck:
        4d 6d 0d 6d 3d 1d 0d 2d 5d 5d 4d 3d 3d 7d 0d 6d 5d 8d 7d 1d 6d 5d 1d 7d 0d 7d 2d 1d 2d 9d
        7d 5d 6d 3d 1d 8d 2d 7d 9d 4d 9d 2d 2d 8d 9d 9d 4d 8d 3d 8d 1d 0d 8d 3d 7d 8d 6d 7d 9d 1d
        2d 9d 4d 5d 3d 2d 6d 5d 4d 0d 6d 9d 4d 3d 0d 5d 8d 0d 4d 1d
      move: 0x00040701
    expect: {v0: -4}

  - id: part06-example9
    given:
      board:
        - 4d 5d 7d 1d 2u
        - 6d 4d 1d 2d 7u
        - 0d 3d 6d 9d 9u
        - 6d 3d 5d 7d 4u
        - 3d 7d 1d 5d 9u
        - 1d 0d 7d 6d 2u
        - 0d 6d 0d 3u 2u
        - 2d 5d 7d 1d 8u
        - 5d 8d 2d 8u
      deck:
        4d 6d 0d 6d 3d 1d 0d 2d 5d 5d 4d 3d 3d 7d 0d 6d 5d 8d 7d 1d 6d 5d 1d 7d 0d 7d 2d 1d 2d 9d
        7d 5d 6d 3d 1d 8d 2d 7d 9d 4d 9d 2d 2d 8d 9d 9d 4d 8d 3d 8d 1d 0d 8d 3d 7d 8d 6d 7d 9d 1d
        2d 9d 4d 5d 3d 2d 6d 5d 4d 0d 6d 9d 4d 3d 0d 5d 8d 0d 4d 1d
      move: 0x00010401
    expect: {v0: -5}

  - id: part06-example10
    given:
      board:
        - 4d 5d 7d 1d 2u
        - 6d 4d 1d 2d 7u
        - 0d 3d 6d 9d 9u
        - 6d 3d 5d 7d 4u
        - 3d 7d 1d 5d 9u
        - 1d 0d 7d 6d 2u
        - 0d 6d 0d 3u 2u
        - 2d 5d 7d 1d 8u
        - 5d 8d 2d 8u
      deck:
        4d 6d 0d 6d 3d 1d 0d 2d 5d 5d 4d 3d 3d 7d 0d 6d 5d 8d 7d 1d 6d 5d 1d 7d 0d 7d 2d 1d 2d 9d
        7d 5d 6d 3d 1d 8d 2d 7d 9d 4d 9d 2d 2d 8d 9d 9d 4d 8d 3d 8d 1d 0d 8d 3d 7d 8d 6d 7d 9d 1d
        2d 9d 4d 5d 3d 2d 6d 5d 4d 0d 6d 9d 4d 3d 0d 5d 8d 0d 4d 1d
      move: 0x00070201
    expect: {v0: -6}

  - id: part06-example11
    given:
      board:
        - 4d 5d 7d 1d 2u
        - 6d 4d 1d 2d 7u
        - 0d 3d 6d 9d 9u
        - 6d 3d 5d 7d 4u
        - 3d 7d 1d 5d 9u
        - 1d 0d 7u 6u 2u
        - 0d 6d 0d 3d 2u
        - 2d 5d 7d 1d 8u
        - 5d 8d 2d 8u
      deck:
        9d 9d 4d 8d 3d 8d 1d 0d 8d 3d 7d 8d 6d 7d 9d 1d 2d 9d 4d 5d 3d 2d 6d 5d 4d 0d 6d 9d 4d 3d
        0d 5d 8d 0d 4d 1d
      move: 0x00080205
    expect: {v0: -7}

  - id: part06-example12
    given:
      board:
        - 4d 5d 7d 1d 2u
        - 6d 4d 1d 2d 7u
        - 0d 3d 6d 9d 9u
        - 6d 3d 5d 7d 4u
        - 3d 7d 1d 5d 9u
        - 1d 0d 7u 6u 5u
        - 0d 6d 0d 3d 2u
        - 2d 5d 7d 1d 8u
        - 5d 8d 2d 8u
      deck:
        9d 9d 4d 8d 3d 8d 1d 0d 8d 3d 7d 8d 6d 7d 9d 1d 2d 9d 4d 5d 3d 2d 6d 5d 4d 0d 6d 9d 4d 3d
        0d 5d 8d 0d 4d 1d
      move: 0x00030205
    expect: {v0: -8}
