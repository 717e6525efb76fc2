# Any suit and either side may be appended.
cases:
  - id: part02-face-up-card-to-an-empty-list
    given: {card_list: "", card_num: 9Hu}
    expect: {v0: 1}

  - id: part02-to-a-one-card-list
    given: {card_list: 4Dd, card_num: 7Cu}
    expect: {v0: 2}

  - id: part02-to-a-two-card-list
    given: {card_list: 4Dd 0Su, card_num: 0Sd}
    expect: {v0: 3}

  - id: part02-to-a-three-card-list
    given: {card_list: 1Hu 2Hu 3Hu, card_num: 8Dd}
    expect: {v0: 4}

  - id: part02-card-equal-to-the-last
    given: {card_list: 3Sd 6Cu, card_num: 6Cu}
    expect: {v0: 3}

  - id: part02-card-equal-to-the-first
    given: {card_list: 5Hd 1Su 9Dd 2Cu, card_num: 5Hd}
    expect: {v0: 5}

  - id: part02-to-a-list-of-equal-cards
    given: {card_list: 7Sd 7Sd 7Sd 7Sd, card_num: 2Du}
    expect: {v0: 5}

  - id: part02-tenth-card
    given: {card_list: 3Dd 4Hd 7Dd 3Hu 6Cd 9Du 9Su 0Cd 0Cu, card_num: 0Hd}
    expect: {v0: 10}

  - id: part02-eightieth-card
    given:
      card_list:
        1Du 3Cd 1Du 0Su 1Hd 9Hd 4Hu 6Sd 7Hd 1Hd 9Su 3Cu 4Du 3Dd 0Dd 2Cd 5Cd 3Dd 6Cd 0Dd 0Du 7Dd
        0Su 1Du 4Sd 0Hd 7Cd 1Sd 2Dd 1Cu 5Su 7Du 6Sd 5Cu 2Dd 4Su 5Cu 3Dd 1Sd 7Cd 5Cu 4Cd 1Sd 4Cu
        4Su 1Hd 6Du 4Sd 5Hd 8Su 8Cd 5Hd 3Hd 3Cd 6Su 7Hd 3Su 8Cu 6Cd 7Su 7Sd 7Cu 7Du 6Du 6Cu 7Cu
        9Hd 3Hu 9Su 8Cd 3Dd 3Hd 3Dd 9Du 5Cu 6Su 2Dd 2Du 8Cd
      card_num: 9Su
    expect: {v0: 80}

  # The hand-out's examples.
  - id: part02-example1
    given: {card_list: "", card_num: 2Cd}
    expect: {v0: 1, card_list: 2Cd}

  - id: part02-example2
    given: {card_list: 2Sd 0Du 6Hd 5Cu 3Su, card_num: 2Cd}
    expect: {v0: 6, card_list: 2Sd 0Du 6Hd 5Cu 3Su 2Cd}
