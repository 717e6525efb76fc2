# Spider Solitaire: the model solution. It moves cards by relinking their nodes.
# There is no .data section, and no label main.
#
# CardList: size at 0, head at 4.   CardNode: num at 0, next at 4.
# The head and next fields share an offset, so a walk can start at the header.
# A card's bytes are its rank, suit and side; a move's are donor, row, recipient and deal.

.eqv RANKS 10
.eqv COLUMNS 9
.eqv DEALT 44
.eqv DECK_SIZE 80           # = packs * ranks
.eqv DEALT_DOWN 35          # = dealt - columns
.eqv BOARD_BYTES 36         # = 4 * columns
.eqv HIGHEST 0x00755339     # = 0x00755330 + ranks - 1

.text

# void init_list(CardList* card_list)
init_list:
    sw $zero, 0($a0)
    sw $zero, 4($a0)
    jr $ra

# int append_card(CardList* card_list, int card_num)
append_card:
    move $t0, $a0
    li $a0, 8
    li $v0, 9
    syscall
    sw $a1, 0($v0)
    sw $zero, 4($v0)
    move $t2, $t0
append_walk:
    move $t1, $t2
    lw $t2, 4($t1)
    bnez $t2, append_walk
    sw $v0, 4($t1)
    lw $v0, 0($t0)
    addiu $v0, $v0, 1
    sw $v0, 0($t0)
    jr $ra

# CardList* create_deck()
create_deck:
    addiu $sp, $sp, -12
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    li $a0, 8
    li $v0, 9
    syscall
    move $s0, $v0               # the deck
    move $a0, $s0
    jal init_list
    li $s1, 0                   # cards so far
create_next:
    li $t0, RANKS
    divu $s1, $t0
    mfhi $t0
    li $a1, 0x00645330          # 0Sd
    addu $a1, $a1, $t0
    move $a0, $s0
    jal append_card
    addiu $s1, $s1, 1
    li $t0, DECK_SIZE
    blt $s1, $t0, create_next
    move $v0, $s0
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    addiu $sp, $sp, 12
    jr $ra

# int draw_card(CardList* deck): removes the first card and returns it.
draw_card:
    lw $t0, 4($a0)
    lw $v0, 0($t0)
    lw $t0, 4($t0)
    sw $t0, 4($a0)
    lw $t0, 0($a0)
    addiu $t0, $t0, -1
    sw $t0, 0($a0)
    jr $ra

# int face_up(int card)
face_up:
    andi $v0, $a0, 0xffff
    lui $t0, 0x75               # 'u'
    or $v0, $v0, $t0
    jr $ra

# void deal_starting_cards(CardList* board[], CardList* deck)
deal_starting_cards:
    addiu $sp, $sp, -16
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    sw $s2, 12($sp)
    move $s0, $a0               # board
    move $s1, $a1               # deck
    li $s2, 0                   # cards dealt
starting_next:
    move $a0, $s1
    jal draw_card
    li $t0, DEALT_DOWN
    blt $s2, $t0, starting_place
    move $a0, $v0
    jal face_up
starting_place:
    move $a1, $v0
    li $t0, COLUMNS
    divu $s2, $t0
    mfhi $t0
    sll $t0, $t0, 2
    addu $t0, $t0, $s0
    lw $a0, 0($t0)
    jal append_card
    addiu $s2, $s2, 1
    li $t0, DEALT
    blt $s2, $t0, starting_next
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    lw $s2, 12($sp)
    addiu $sp, $sp, 16
    jr $ra

# int, int get_card(CardList* card_list, int index)
get_card:
    lw $t0, 0($a0)
    bltz $a1, get_invalid
    bge $a1, $t0, get_invalid
get_walk:
    lw $a0, 4($a0)
    addiu $a1, $a1, -1
    bgez $a1, get_walk
    lw $v1, 0($a0)
    lbu $t0, 2($a0)
    li $t1, 'u'
    li $v0, 2
    beq $t0, $t1, get_done
    li $v0, 1
get_done:
    jr $ra
get_invalid:
    li $v0, -1
    li $v1, -1
    jr $ra

# int check_move(CardList* board[], CardList* deck, int move)
check_move:
    addiu $sp, $sp, -24
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    sw $s2, 12($sp)
    sw $s3, 16($sp)
    sw $s4, 20($sp)
    srl $t0, $a2, 24
    beqz $t0, check_normal
    li $v0, -1
    lui $t0, 0x0100
    bne $a2, $t0, check_done
    li $v0, -2
    lw $t0, 0($a1)
    beqz $t0, check_done
    addiu $t1, $a0, BOARD_BYTES
check_column:
    lw $t0, 0($a0)
    lw $t0, 0($t0)
    beqz $t0, check_done
    addiu $a0, $a0, 4
    bne $a0, $t1, check_column
    li $v0, 1
    j check_done
check_normal:
    andi $t0, $a2, 0xff         # donor
    srl $s2, $a2, 8
    andi $s2, $s2, 0xff         # row
    srl $t1, $a2, 16            # recipient
    li $v0, -3
    li $t2, COLUMNS
    bge $t0, $t2, check_done
    bge $t1, $t2, check_done
    sll $t0, $t0, 2
    addu $t0, $t0, $a0
    lw $s0, 0($t0)              # the donor's list
    sll $t1, $t1, 2
    addu $t1, $t1, $a0
    lw $s1, 0($t1)              # the recipient's list
    li $v0, -4
    lw $t0, 0($s0)
    bge $s2, $t0, check_done
    li $v0, -5
    beq $s0, $s1, check_done
    move $a0, $s0
    move $a1, $s2
    jal get_card
    move $t0, $v0
    li $v0, -6
    li $t1, 1
    beq $t0, $t1, check_done
    move $s3, $v1               # the pack's bottom card
    move $s4, $v1               # the card that must come next
check_pack:
    addiu $s2, $s2, 1
    addiu $s4, $s4, -1
    move $a0, $s0
    move $a1, $s2
    jal get_card
    bltz $v0, check_recipient
    beq $v1, $s4, check_pack
    li $v0, -7
    j check_done
check_recipient:
    li $v0, 2
    lw $a1, 0($s1)
    beqz $a1, check_done
    move $a0, $s1
    addiu $a1, $a1, -1
    jal get_card
    addiu $v1, $v1, -1
    li $v0, 3
    beq $v1, $s3, check_done
    li $v0, -8
check_done:
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    lw $s2, 12($sp)
    lw $s3, 16($sp)
    lw $s4, 20($sp)
    addiu $sp, $sp, 24
    jr $ra

# CardNode* cut_column(CardList* column, int keep): keeps that many cards, turns the
# new top face-up, and returns the first node that was cut off.
cut_column:
    sw $a1, 0($a0)
    beqz $a1, cut_here
cut_walk:
    lw $a0, 4($a0)
    addiu $a1, $a1, -1
    bnez $a1, cut_walk
    li $t0, 'u'
    sb $t0, 2($a0)
cut_here:
    lw $v0, 4($a0)
    sw $zero, 4($a0)
    jr $ra

# int clear_full_straight(CardList* board[], int col_num)
clear_full_straight:
    addiu $sp, $sp, -16
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    sw $s2, 12($sp)
    li $v0, -1
    li $t0, COLUMNS
    bgeu $a1, $t0, clear_done
    sll $t0, $a1, 2
    addu $t0, $t0, $a0
    lw $s0, 0($t0)              # the column
    lw $s1, 0($s0)              # the row below the cards seen so far
    li $v0, -2
    li $t0, RANKS
    blt $s1, $t0, clear_done
    li $s2, 0x00755330          # 0Su, the card that must come next
clear_next:
    addiu $s1, $s1, -1
    move $a0, $s0
    move $a1, $s1
    jal get_card
    li $v0, -3
    bne $v1, $s2, clear_done
    addiu $s2, $s2, 1
    li $t0, HIGHEST
    ble $s2, $t0, clear_next
    move $a0, $s0
    move $a1, $s1
    jal cut_column
    li $v0, 1
    bnez $s1, clear_done
    li $v0, 2
clear_done:
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    lw $s2, 12($sp)
    addiu $sp, $sp, 16
    jr $ra

# void deal_move(CardList* board[], CardList* deck)
deal_move:
    addiu $sp, $sp, -16
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    sw $s2, 12($sp)
    move $s0, $a0               # the next column's pointer
    move $s1, $a1               # deck
    addiu $s2, $a0, BOARD_BYTES # the end of the board
deal_next:
    move $a0, $s1
    jal draw_card
    move $a0, $v0
    jal face_up
    lw $a0, 0($s0)
    move $a1, $v0
    jal append_card
    addiu $s0, $s0, 4
    bne $s0, $s2, deal_next
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    lw $s2, 12($sp)
    addiu $sp, $sp, 16
    jr $ra

# int move_card(CardList* board[], CardList* deck, int move)
move_card:
    addiu $sp, $sp, -16
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    sw $s2, 12($sp)
    move $s0, $a0               # board
    move $s1, $a1               # deck
    move $s2, $a2               # move
    jal check_move
    move $t0, $v0
    li $v0, -1
    bltz $t0, move_done
    li $t1, 1
    bne $t0, $t1, move_normal
    move $a0, $s0
    move $a1, $s1
    jal deal_move
    li $s1, 0                   # column
move_clear:
    move $a0, $s0
    move $a1, $s1
    jal clear_full_straight
    addiu $s1, $s1, 1
    li $t0, COLUMNS
    blt $s1, $t0, move_clear
    j move_made
move_normal:
    andi $t0, $s2, 0xff
    sll $t0, $t0, 2
    addu $t0, $t0, $s0
    lw $a0, 0($t0)              # the donor's list
    srl $a1, $s2, 8
    andi $a1, $a1, 0xff         # row
    lw $s1, 0($a0)
    subu $s1, $s1, $a1          # how many cards move
    jal cut_column
    srl $a1, $s2, 16            # recipient
    sll $t0, $a1, 2
    addu $t0, $t0, $s0
    lw $t2, 0($t0)
    lw $t0, 0($t2)
    addu $t0, $t0, $s1
    sw $t0, 0($t2)
move_walk:
    move $t1, $t2
    lw $t2, 4($t1)
    bnez $t2, move_walk
    sw $v0, 4($t1)
    move $a0, $s0
    jal clear_full_straight
move_made:
    li $v0, 1
move_done:
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    lw $s2, 12($sp)
    addiu $sp, $sp, 16
    jr $ra

# int read_byte(int descriptor): the next byte, or 0 at the end of the file.
read_byte:
    addiu $sp, $sp, -4
    sw $zero, 0($sp)
    move $a1, $sp
    li $a2, 1
    li $v0, 14
    syscall
    lw $v0, 0($sp)
    addiu $sp, $sp, 4
    jr $ra

# int read_cell(int descriptor, CardList* list): reads two characters, and appends them
# unless they are spaces. Returns the first; a newline or the end of the file stands alone.
read_cell:
    addiu $sp, $sp, -16
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    sw $s2, 12($sp)
    move $s0, $a0               # descriptor
    move $s1, $a1               # list
    jal read_byte
    move $s2, $v0               # rank
    li $t0, ' '
    blt $s2, $t0, cell_done
    move $a0, $s0
    jal read_byte
    li $t0, ' '
    beq $s2, $t0, cell_done
    sll $a1, $v0, 16
    ori $a1, $a1, 0x5300        # 'S'
    or $a1, $a1, $s2
    move $a0, $s1
    jal append_card
cell_done:
    move $v0, $s2
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    lw $s2, 12($sp)
    addiu $sp, $sp, 16
    jr $ra

# int, int load_game(string filename, CardList* board[], CardList* deck, int[] moves)
load_game:
    addiu $sp, $sp, -24
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    sw $s2, 12($sp)
    sw $s3, 16($sp)
    sw $s4, 20($sp)
    move $s1, $a1               # board
    move $s2, $a2               # deck
    move $s3, $a3               # moves
    li $a1, 0
    li $v0, 13
    syscall
    move $s0, $v0               # descriptor
    li $v1, -1
    bltz $s0, load_done
    move $a0, $s2
    jal init_list
load_deck:
    move $a0, $s0
    move $a1, $s2
    jal read_cell
    li $t0, '\n'
    bne $v0, $t0, load_deck
    move $s4, $s3               # each digit is the next byte of moves
load_moves:
    move $a0, $s0
    jal read_byte
    li $t0, ' '
    beq $v0, $t0, load_moves
    li $t0, '\n'
    beq $v0, $t0, load_board
    addiu $v0, $v0, -48
    sb $v0, 0($s4)
    addiu $s4, $s4, 1
    j load_moves
load_board:
    subu $s4, $s4, $s3
    srl $s4, $s4, 2             # the number of moves
    li $s2, 0                   # the column's offset
load_init:
    addu $t0, $s1, $s2
    lw $a0, 0($t0)
    jal init_list
    addiu $s2, $s2, 4
    li $t0, BOARD_BYTES
    blt $s2, $t0, load_init
load_row:
    li $s2, 0
load_cell:
    move $a0, $s0
    li $t0, BOARD_BYTES
    beq $s2, $t0, load_read     # only the newline is left
    addu $t0, $s1, $s2
    lw $a1, 0($t0)
load_read:
    jal read_cell
    addiu $s2, $s2, 4
    li $t0, '\n'
    beq $v0, $t0, load_row
    bnez $v0, load_cell
    move $a0, $s0
    li $v0, 16
    syscall
    li $v0, 1
    move $v1, $s4
load_done:
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    lw $s2, 12($sp)
    lw $s3, 16($sp)
    lw $s4, 20($sp)
    addiu $sp, $sp, 24
    jr $ra

# int, int simulate_game(string filename, CardList* board[], CardList* deck, int[] moves)
simulate_game:
    addiu $sp, $sp, -24
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    sw $s2, 12($sp)
    sw $s3, 16($sp)
    sw $s4, 20($sp)
    move $s0, $a1               # board
    move $s1, $a2               # deck
    move $s2, $a3               # the next move's address
    jal load_game
    bltz $v0, simulate_done
    move $s3, $v1               # moves left
    li $s4, 0                   # valid moves
simulate_next:
    beqz $s3, simulate_over     # after a win no move is valid, so there is no need to stop early
    move $a0, $s0
    move $a1, $s1
    lw $a2, 0($s2)
    jal move_card
    addiu $s2, $s2, 4
    addiu $s3, $s3, -1
    bltz $v0, simulate_next
    addiu $s4, $s4, 1
    j simulate_next
simulate_over:
    move $v0, $s4
    li $v1, -2
    lw $t0, 0($s1)
    bnez $t0, simulate_done
    addiu $t1, $s0, BOARD_BYTES
simulate_column:
    lw $t0, 0($s0)
    lw $t0, 0($t0)
    bnez $t0, simulate_done
    addiu $s0, $s0, 4
    bne $s0, $t1, simulate_column
    li $v1, 1
simulate_done:
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    lw $s2, 12($sp)
    lw $s3, 16($sp)
    lw $s4, 20($sp)
    addiu $sp, $sp, 24
    jr $ra
