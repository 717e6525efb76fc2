# Spider Solitaire: the starter. Fill in each function.
# Do not add a .data section or a label main.

.eqv RANKS 10
.eqv COLUMNS 9
.eqv PACKS 8
.eqv DEALT 44

.text

# void init_list(CardList* card_list)
init_list:
    jr $ra

# int append_card(CardList* card_list, int card_num)
append_card:
    jr $ra

# CardList* create_deck()
create_deck:
    jr $ra

# void deal_starting_cards(CardList* board[], CardList* deck)
deal_starting_cards:
    jr $ra

# int, int get_card(CardList* card_list, int index)
get_card:
    jr $ra

# int check_move(CardList* board[], CardList* deck, int move)
check_move:
    jr $ra

# int clear_full_straight(CardList* board[], int col_num)
clear_full_straight:
    jr $ra

# void deal_move(CardList* board[], CardList* deck)
deal_move:
    jr $ra

# int move_card(CardList* board[], CardList* deck, int move)
move_card:
    jr $ra

# int, int load_game(string filename, CardList* board[], CardList* deck, int[] moves)
load_game:
    jr $ra

# int, int simulate_game(string filename, CardList* board[], CardList* deck, int[] moves)
simulate_game:
    jr $ra
