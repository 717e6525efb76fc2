# A game is a file in games/, or is spelled out here. The deck and moves hold garbage before the call, and
# the moves buffer is exactly large enough.
defaults:
  board: {}

cases:
  - id: part10-missing-file
    about: Both results are -1, and memory stays as it was.
    given:
      filename: {missing: no_such_game.txt}
    expect: {v0: -1, v1: -1}

  # The moves.
  - id: part10-one-move
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 1230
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
    expect: {v0: 1, v1: 1}

  - id: part10-two-moves
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 0001 8760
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
    expect: {v0: 1, v1: 2}

  - id: part10-moves-of-all-zeros
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 0000 2140 0000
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
    expect: {v0: 1, v1: 3}

  - id: part10-invalid-moves-are-kept
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 9999 0002 1231 9090 0909 4567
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
    expect: {v0: 1, v1: 6}

  - id: part10-three-hundred-moves
    about: The hand-out sets no limit on the size of a file.
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves:
          8970 1510 7410 8310 1480 7270 4250 0850 0300 1610 0050 7760 0980 4620 5600 0220 6800 4910
          2030 2070 7730 0480 1320 5930 8520 2980 2860 8870 8470 6910 3020 3280 6210 5470 1210 6510
          6180 5400 6280 3550 7080 1320 2570 0040 8850 8860 2700 1440 1770 4450 6170 2000 4330 4540
          7140 4220 2200 7160 8770 1960 1310 5670 0070 0870 0930 5370 8820 6820 5020 6680 2350 0020
          4330 1740 5520 7020 2710 4480 4870 8010 6360 0660 2950 7600 5940 6970 0380 2420 2780 4110
          7160 1540 0940 2570 6730 3810 1340 6300 6030 8150 7160 6580 2400 3830 8050 4900 7730 1530
          0980 0340 7400 5660 5910 7920 0830 8810 4900 1440 4260 4450 0940 1480 6060 8650 3140 4140
          6240 8560 4020 3940 7440 1750 7100 5220 6310 1830 5260 7200 7540 8650 3580 7720 2860 2470
          8920 2560 4780 1910 7930 5600 8000 8820 7530 6960 4040 8330 1580 2530 6080 5930 1220 7950
          1140 2350 8370 7350 5330 4310 6540 4180 1980 4760 1830 4600 4930 7980 6040 5320 1440 7540
          7250 6740 7840 1550 6630 3980 7320 7430 0880 6750 4270 0250 0140 3860 2700 7660 7710 2130
          3470 5680 0640 0470 8750 8840 6110 2270 7270 8980 4340 3270 5730 1020 2520 2610 2350 8120
          2460 6010 1160 6420 2610 2040 2480 8220 5600 7900 0330 6920 1480 6640 7280 5280 0240 2080
          2700 4360 7180 0870 4620 3110 0900 5530 1600 5840 5220 3160 8610 3400 4980 8450 1630 5320
          4610 8430 6340 0280 1480 4660 8930 8970 1220 7580 3820 2470 6470 7260 5960 4010 8800 0330
          2330 7250 8740 2610 7020 0080 5270 3010 8010 0430 6680 1910 6970 0100 4510 5960 0270 3650
          0180 8920 1410 2400 7900 1580 1170 4960 0550 0850 4630 0020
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
    expect: {v0: 1, v1: 300}

  # The deck.
  - id: part10-empty-deck
    about: The first line of the file is empty.
    given:
      filename:
        deck: ""
        moves: 0220 8200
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
    expect: {v0: 1, v1: 2}

  - id: part10-one-card-deck
    given:
      filename:
        deck: 7d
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
    expect: {v0: 1, v1: 1}

  - id: part10-deck-of-45-cards
    given:
      filename:
        deck:
          4d 0d 6d 0d 6d 4d 3d 4d 2d 6d 5d 4d 7d 0d 7d 4d 1d 7d 7d 4d 5d 6d 9d 2d 0d 6d 4d 5d 2d 1d
          7d 5d 7d 1d 7d 7d 9d 1d 7d 8d 7d 9d 7d 4d 5d
        moves: 0220 0001 6480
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
    expect: {v0: 1, v1: 3}

  # The board.
  - id: part10-one-full-row
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 0001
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
    expect: {v0: 1, v1: 1}

  - id: part10-rows-of-equal-length
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 5170 0001
        board:
          - 0d 3d 1u
          - 1d 0d 4u
          - 2d 7d 7u
          - 3d 4d 0u
          - 4d 1d 3u
          - 5d 8d 6u
          - 6d 5d 9u
          - 7d 2d 2u
          - 8d 9d 5u
    expect: {v0: 1, v1: 2}

  - id: part10-first-column-empty
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 8200
        board:
          - ""
          - 4d 8u 7u 6u
          - 6u
          - 1d 3d 9u
          - 0d 5d 3u 1u
          - 8d 0u
          - 9d 6d 2d 4u 3u
          - 3d 1u
          - 7d 4d 4u
    expect: {v0: 1, v1: 1}

  - id: part10-last-column-empty
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 0280
        board:
          - 2d 7d 5u
          - 4d 8u 7u 6u
          - 6u
          - 1d 3d 9u
          - 0d 5d 3u 1u
          - 8d 0u
          - 9d 6d 2d 4u 3u
          - 3d 1u
          - ""
    expect: {v0: 1, v1: 1}

  - id: part10-every-other-column-empty
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 0210 2030
        board:
          - 2d 7d 5u
          - ""
          - 6u
          - ""
          - 0d 5d 3u 1u
          - ""
          - 9d 6d 2d 4u 3u
          - ""
          - 7d 4d 4u
    expect: {v0: 1, v1: 2}

  - id: part10-only-the-last-column
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 8200
        board: {8: 7d 4d 4u}
    expect: {v0: 1, v1: 1}

  - id: part10-only-one-card
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 0010
        board: {0: 0u}
    expect: {v0: 1, v1: 1}

  - id: part10-columns-grow-to-the-right
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 3340 0001
        board:
          - 9u
          - 1d 8u
          - 2d 5d 7u
          - 3d 6d 9d 6u
          - 4d 7d 0d 3d 5u
          - 5d 8d 1d 4d 7d 4u
          - 6d 9d 2d 5d 8d 1d 3u
          - 7d 0d 3d 6d 9d 2d 5d 2u
          - 8d 1d 4d 7d 0d 3d 6d 9d 1u
    expect: {v0: 1, v1: 2}

  - id: part10-column-of-22-cards
    given:
      filename:
        deck: 3d 8d 1d 6d 0d 9d 4d 2d 7d
        moves: 4970
        board:
          - 2d 7d 5u
          - 4d 8u 7u 6u
          - 6u
          - 1d 3d 9u
          - 1d 4d 0d 7d 2d 8u 7u 6u 3u 2u 9u 8u 7u 6u 5u 1u 0u 8u 7u 6u 5u 4u
          - 8d 0u
          - 9d 6d 2d 4u 3u
          - 3d 1u
          - 7d 4d 4u
    expect: {v0: 1, v1: 1}

  # The hand-out's examples.
  - id: part10-example1
    given: {filename: games/game01.txt}
    expect:
      v0: 1
      v1: 26
      board:
        - 1d 0u
        - 2u
        - 3u
        - 4u
        - 5u
        - 6u
        - 7u
        - 8u
        - 9u 0u
      deck: 9d 8d 7d 6d 5d 4d 3d 2d 1d
      moves:
        0x00080007 0x01000000 0x00070100 0x01000000 0x00000101 0x00000102 0x00000103 0x00000104
        0x00000105 0x00000106 0x00000107 0x00000208 0x00000108 0x00080007 0x00080006 0x00000101
        0x01000000 0x00080005 0x00080004 0x00080003 0x00080002 0x00080001 0x00080000 0x00010100
        0x00080000 0x00080001

  - id: part10-example2
    given: {filename: games/game02.txt}
    expect:
      v0: 1
      v1: 107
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
      moves:
        0x00000407 0x00020400 0x00080404 0x00040402 0x00080307 0x00080405 0x00080304 0x00040406
        0x00060305 0x00080205 0x00080403 0x00050306 0x00050208 0x00050302 0x00040303 0x00060304
        0x00050206 0x00010202 0x00040203 0x00020204 0x00000102 0x00040300 0x00030104 0x00080002
        0x00020105 0x00050106 0x00060005 0x00070006 0x00060207 0x00070006 0x00050103 0x00060401
        0x00000301 0x00000201 0x00020004 0x00010102 0x00040101 0x00010004 0x00010200 0x00040100
        0x00000108 0x00000105 0x00000201 0x00000008 0x00000101 0x00080106 0x01000000 0x00040106
        0x00070006 0x00060607 0x00080107 0x00070108 0x00080007 0x00060008 0x00060105 0x00070102
        0x00080101 0x01000000 0x00000102 0x00030101 0x00040107 0x00040007 0x00070105 0x00070001
        0x00050304 0x00060005 0x00060107 0x00060104 0x00060303 0x00000206 0x00010203 0x00050106
        0x01000000 0x00060105 0x00080005 0x00050208 0x00040108 0x00040008 0x00080104 0x00080106
        0x00080102 0x00070101 0x00080200 0x00010100 0x00000001 0x00080000 0x00080207 0x00000107
        0x00010203 0x01000000 0x00050101 0x00010108 0x00010008 0x00010205 0x00020001 0x00070002
        0x00020203 0x00070103 0x00070100 0x00050002 0x00070106 0x00060104 0x00050004 0x00050000
        0x00050007 0x00050003 0x00050006
