# Spider Solitaire on linked lists, after homework 5 of Stony Brook University's CSE 220 (Fall 2020).
# The cases named partNN-exampleN and the files in games/ are that hand-out's own examples.
format: 1
name: spider
title: Spider Solitaire
language: mips
reference: spider
submission: hwk5.asm
model: submissions/spider/model-solution/hwk5.asm
starter: submissions/spider/blank-starter/hwk5.asm
total_points: 100

# The cases here are for these values. `grader init NAME --from spider --set ranks=8` makes others.
# A game file has one digit for a rank or a column.
parameters:
  ranks: {value: 10, min: 3, max: 10, says: Ranks in a pack}
  columns: {value: 9, min: 3, max: 10, says: Columns on the board}
  packs: {value: 8, min: 1, max: 20, says: Packs in the deck}
  dealt: {value: 44, min: 3, max: 200, says: Cards dealt at the start}

limits:
  instructions: 1000000
  output_bytes: 65536

preserved_registers: [$s0, $s1, $s2, $s3, $s4, $s5, $s6, $s7, $gp, $sp, $fp]

# A wrong result costs its case. Each of these costs a share of a part, once in that part.
costs:
  stray-write: 25%
  preserved-register: 25%
  required-call: 25%
  output: 10%

# Each of these costs a share of the total, once.
rules:
  - id: no-data-section
    says: A submission may not have a .data section.
    directives: [.data, .kdata]
    cost: 10%
  - id: reserved-labels
    says: The label main, and labels that start with two underscores, are reserved.
    labels: [main, __*]
    cost: 5%
  - id: reserved-registers
    says: Values may not be kept in $k0, $k1, $at or the float registers, or at offsets from $gp.
    registers: [$k0, $k1, $at, $f*]
    base_registers: [$gp]
    cost: 10%

parts:
  - id: init_list
    points: 3
    cases: part01_init_list.yaml
    changes: [card_list]

  - id: append_card
    points: 7
    cases: part02_append_card.yaml
    changes: [card_list]

  - id: create_deck
    points: 5
    cases: part03_create_deck.yaml
    calls: [init_list, append_card]

  - id: deal_starting_cards
    points: 9
    cases: part04_deal_starting_cards.yaml
    changes: [board, deck]
    calls: [append_card]

  - id: get_card
    points: 7
    cases: part05_get_card.yaml

  - id: check_move
    points: 15
    cases: part06_check_move.yaml
    calls: [get_card]

  - id: clear_full_straight
    points: 11
    cases: part07_clear_full_straight.yaml
    changes: [board]
    calls: [get_card]

  - id: deal_move
    points: 7
    cases: part08_deal_move.yaml
    changes: [board, deck]
    calls: [append_card]

  - id: move_card
    points: 14
    cases: part09_move_card.yaml
    changes: [board, deck]
    calls: [check_move, deal_move, clear_full_straight]

  - id: load_game
    points: 12
    cases: part10_load_game.yaml
    changes: [board, deck, moves]
    calls: [init_list, append_card]

  - id: simulate_game
    points: 10
    cases: part11_simulate_game.yaml
    changes: [board, deck, moves]
    calls: [load_game, move_card]
