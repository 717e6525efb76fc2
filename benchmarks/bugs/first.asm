# This is a made-up solution, written by a model for measuring the grader.
# It is not the work of any student.
#
# Homework 5: Spider Solitaire
# Notes to myself:
#   list:  0 = size, 4 = head
#   node:  0 = card, 4 = next
#   card:  byte 0 rank, byte 1 suit, byte 2 side

.text

############################ PART 1 ############################
# a0 = the list
init_list:
    li $t0, 0
    sw $t0, 0($a0)              # size is zero
    li $t1, 0
    sw $t1, 4($a0)              # head is null
    jr $ra

############################ PART 2 ############################
# a0 = the list, a1 = the card
append_card:
    addi $sp, $sp, -12
    sw $s0, 0($sp)
    sw $s1, 4($sp)
    sw $s2, 8($sp)
    move $s0, $a0               # s0 = list
    move $s1, $a1               # s1 = card

    # get 8 bytes for the new node
    li $a0, 8
    li $v0, 9
    syscall
    move $s2, $v0               # s2 = new node
    sw $s1, 0($s2)              # put the card in
    sw $zero, 4($s2)            # it is the last one

    lw $t0, 0($s0)              # how many do we have?
    beq $t0, 0, append_empty
    j append_not_empty

append_empty:
    # easy case, the node becomes the head
    sw $s2, 4($s0)
    li $t0, 1
    sw $t0, 0($s0)
    li $v0, 1
    j append_done

append_not_empty:
    lw $t1, 4($s0)              # t1 = current node
append_loop:
    lw $t2, 4($t1)              # t2 = the one after it
    beq $t2, 0, append_found_end
    move $t1, $t2
    j append_loop

append_found_end:
    sw $s2, 4($t1)              # hook it on
    lw $t0, 0($s0)
    addi $t0, $t0, 1
    sw $t0, 0($s0)              # size++
    move $v0, $t0
    j append_done

append_done:
    lw $s0, 0($sp)
    lw $s1, 4($sp)
    lw $s2, 8($sp)
    addi $sp, $sp, 12
    jr $ra

############################ PART 3 ############################
create_deck:
    addi $sp, $sp, -20
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    sw $s2, 12($sp)
    sw $s3, 16($sp)

    # room for the list itself
    li $a0, 8
    li $v0, 9
    syscall
    move $s0, $v0               # s0 = the deck

    move $a0, $s0
    jal init_list

    li $s1, 0                   # s1 = sets finished
create_outer:
    li $t0, 8
    beq $s1, $t0, create_done
    li $s2, 0x645330            # zero of spades, face down
    li $s3, 0                   # s3 = cards in this set

create_inner:
    li $t0, 10
    beq $s3, $t0, create_next_set
    move $a0, $s0
    move $a1, $s2
    jal append_card
    addi $s2, $s2, 1            # rank is the low byte so just add 1
    addi $s3, $s3, 1
    j create_inner

create_next_set:
    addi $s1, $s1, 1
    j create_outer

create_done:
    move $v0, $s0
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    lw $s2, 12($sp)
    lw $s3, 16($sp)
    addi $sp, $sp, 20
    jr $ra

############################ PART 4 ############################
# a0 = board, a1 = deck
deal_starting_cards:
    addi $sp, $sp, -24
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    sw $s2, 12($sp)
    sw $s3, 16($sp)
    sw $s4, 20($sp)
    move $s0, $a0               # s0 = board
    move $s1, $a1               # s1 = deck
    li $s2, 0                   # s2 = cards dealt
    li $s3, 0                   # s3 = column

start_down_loop:
    bge $s2, 35, start_down_done

    # take the first card off the deck
    lw $t0, 4($s1)
    lw $s4, 0($t0)              # s4 = the card
    lw $t1, 4($t0)
    sw $t1, 4($s1)              # head = head.next
    lw $t2, 0($s1)
    addi $t2, $t2, -1
    sw $t2, 0($s1)              # one less in the deck

    # find the column
    li $t3, 4
    mul $t3, $s3, $t3
    add $t3, $t3, $s0
    lw $a0, 0($t3)
    move $a1, $s4
    jal append_card

    addi $s2, $s2, 1
    addi $s3, $s3, 1
    beq $s3, 9, start_down_wrap
    j start_down_loop

start_down_wrap:
    li $s3, 0                   # back to the left side
    j start_down_loop

start_down_done:
    # now nine face up ones, carrying on from where we were
    li $s2, 0

start_up_loop:
    bge $s2, 9, start_up_done

    # take the first card off the deck (same as above)
    lw $t0, 4($s1)
    lw $s4, 0($t0)
    lw $t1, 4($t0)
    sw $t1, 4($s1)
    lw $t2, 0($s1)
    addi $t2, $t2, -1
    sw $t2, 0($s1)

    # turn it over
    andi $s4, $s4, 0xFFFF
    li $t4, 0x75
    sll $t4, $t4, 16
    or $s4, $s4, $t4

    # find the column
    li $t3, 4
    mul $t3, $s3, $t3
    add $t3, $t3, $s0
    lw $a0, 0($t3)
    move $a1, $s4
    jal append_card

    addi $s2, $s2, 1
    addi $s3, $s3, 1
    beq $s3, 9, start_up_wrap
    j start_up_loop

start_up_wrap:
    li $s3, 0
    j start_up_loop

start_up_done:
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    lw $s2, 12($sp)
    lw $s3, 16($sp)
    lw $s4, 20($sp)
    addi $sp, $sp, 24
    jr $ra

############################ PART 5 ############################
# a0 = list, a1 = index
get_card:
    lw $t0, 0($a0)              # t0 = size
    beq $t0, 0, get_empty
    blt $a1, 0, get_bad_index
    bge $a1, $t0, get_bad_index

    lw $t1, 4($a0)              # t1 = current node
    li $t2, 0                   # t2 = where we are
get_loop:
    beq $t2, $a1, get_found
    lw $t1, 4($t1)
    addi $t2, $t2, 1
    j get_loop

get_found:
    lw $v1, 0($t1)              # the whole card
    lbu $t3, 2($t1)             # just the side
    li $t4, 'u'
    beq $t3, $t4, get_face_up
    j get_face_down

get_face_up:
    li $v0, 2
    j get_done

get_face_down:
    li $v0, 1
    j get_done

get_empty:
    li $v0, -1
    li $v1, -1
    j get_done

get_bad_index:
    li $v0, -1
    li $v1, -1
    j get_done

get_done:
    jr $ra

############################ PART 6 ############################
# a0 = board, a1 = deck, a2 = move
check_move:
    addi $sp, $sp, -36
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    sw $s2, 12($sp)
    sw $s3, 16($sp)
    sw $s4, 20($sp)
    sw $s5, 24($sp)
    sw $s6, 28($sp)
    sw $s7, 32($sp)
    move $s0, $a0               # s0 = board
    move $s1, $a1               # s1 = deck

    # pull the move apart
    andi $s2, $a2, 0xFF         # s2 = donor column
    srl $t0, $a2, 8
    andi $s3, $t0, 0xFF         # s3 = donor row
    srl $t0, $a2, 16
    andi $s4, $t0, 0xFF         # s4 = recipient column
    srl $t0, $a2, 24            # t0 = deal byte

    beq $t0, 0, check_normal
    beq $t0, 1, check_deal
    j ret_minus_1

check_deal:
    # everything else has to be zero
    bne $s2, 0, ret_minus_1
    bne $s3, 0, ret_minus_1
    bne $s4, 0, ret_minus_1

    # is there anything to deal?
    lw $t0, 0($s1)
    beq $t0, 0, ret_minus_2

    # no column can be empty
    li $t1, 0
    move $t2, $s0
check_deal_loop:
    beq $t1, 9, ret_1
    lw $t3, 0($t2)
    lw $t4, 0($t3)
    beq $t4, 0, ret_minus_2
    addi $t2, $t2, 4
    addi $t1, $t1, 1
    j check_deal_loop

check_normal:
    # columns go from 0 to 8
    li $t0, 8
    bgt $s2, $t0, ret_minus_3
    bgt $s4, $t0, ret_minus_3

    # get the donor list
    li $t0, 4
    mul $t0, $s2, $t0
    add $t0, $t0, $s0
    lw $s5, 0($t0)              # s5 = donor list

    # the row has to be in it
    lw $t1, 0($s5)
    bge $s3, $t1, ret_minus_4

    # can't move to where it already is
    sub $t0, $s2, $s4
    beq $t0, 0, ret_minus_5

    # look at the card we picked
    move $a0, $s5
    move $a1, $s3
    jal get_card
    beq $v0, 1, ret_minus_6
    andi $s6, $v1, 0xFF         # s6 = its rank

    # everything on top of it has to count down
    move $s7, $s6               # s7 = rank before
    addi $s3, $s3, 1
check_order_loop:
    lw $t0, 0($s5)
    bge $s3, $t0, check_order_ok
    move $a0, $s5
    move $a1, $s3
    jal get_card
    andi $t1, $v1, 0xFF
    addi $t2, $s7, -1
    bne $t1, $t2, ret_minus_7
    move $s7, $t1
    addi $s3, $s3, 1
    j check_order_loop

check_order_ok:
    # get the recipient list
    li $t0, 4
    mul $t0, $s4, $t0
    add $t0, $t0, $s0
    lw $s5, 0($t0)              # s5 = recipient list now
    lw $t1, 0($s5)
    beq $t1, 0, ret_2

    # compare with its top card
    move $a0, $s5
    addi $a1, $t1, -1
    jal get_card
    andi $t2, $v1, 0xFF
    addi $t2, $t2, -1
    bne $t2, $s6, ret_minus_8
    j ret_3

ret_minus_1:
    li $v0, -1
    j done

ret_minus_2:
    li $v0, -2
    j done

ret_minus_3:
    li $v0, -3
    j done

ret_minus_4:
    li $v0, -4
    j done

ret_minus_5:
    li $v0, -5
    j done

ret_minus_6:
    li $v0, -6
    j done

ret_minus_7:
    li $v0, -7
    j done

ret_minus_8:
    li $v0, -8
    j done

ret_1:
    li $v0, 1
    j done

ret_2:
    li $v0, 2
    j done

ret_3:
    li $v0, 3
    j done

done:
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    lw $s2, 12($sp)
    lw $s3, 16($sp)
    lw $s4, 20($sp)
    lw $s5, 24($sp)
    lw $s6, 28($sp)
    lw $s7, 32($sp)
    addi $sp, $sp, 36
    jr $ra

############################ PART 7 ############################
# a0 = board, a1 = column number
clear_full_straight:
    addi $sp, $sp, -20
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    sw $s2, 12($sp)
    sw $s3, 16($sp)

    blt $a1, 0, clear_minus_1
    bgt $a1, 8, clear_minus_1

    li $t0, 4
    mul $t0, $a1, $t0
    add $t0, $t0, $a0
    lw $s0, 0($t0)              # s0 = the column
    lw $s1, 0($s0)              # s1 = its size
    blt $s1, 10, clear_minus_2

    # start at the top, which should be the 0, and go down
    addi $s2, $s1, -1           # s2 = index
    li $s3, 48                  # s3 = rank we want
clear_check_loop:
    bgt $s3, 57, clear_is_straight
    move $a0, $s0
    move $a1, $s2
    jal get_card
    li $t0, 2
    bne $v0, $t0, clear_minus_3 # has to be face up
    andi $t1, $v1, 0xFF
    bne $t1, $s3, clear_minus_3
    addi $s2, $s2, -1
    addi $s3, $s3, 1
    j clear_check_loop

clear_is_straight:
    beq $s1, 10, clear_everything

    # some cards stay, walk to the last of them
    addi $t0, $s1, -10
    sw $t0, 0($s0)              # new size
    lw $t1, 4($s0)
    li $t2, 1
clear_walk:
    beq $t2, $t0, clear_cut
    lw $t1, 4($t1)
    addi $t2, $t2, 1
    j clear_walk

clear_cut:
    sw $zero, 4($t1)            # the list ends here
    li $t3, 'u'
    sb $t3, 2($t1)              # and this card shows
    li $v0, 1
    j clear_done

clear_everything:
    sw $zero, 0($s0)
    sw $zero, 4($s0)
    li $v0, 2
    j clear_done

clear_minus_1:
    li $v0, -1
    j clear_done

clear_minus_2:
    li $v0, -2
    j clear_done

clear_minus_3:
    li $v0, -3
    j clear_done

clear_done:
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    lw $s2, 12($sp)
    lw $s3, 16($sp)
    addi $sp, $sp, 20
    jr $ra

############################ PART 8 ############################
# a0 = board, a1 = deck
deal_move:
    addi $sp, $sp, -20
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    sw $s2, 12($sp)
    sw $s3, 16($sp)
    move $s0, $a0               # s0 = walks along the board
    move $s1, $a1               # s1 = deck
    li $s2, 0                   # s2 = counter

deal_loop:
    beq $s2, 9, deal_finished

    # pop the deck, like in part 4
    lw $t0, 4($s1)
    lw $s3, 0($t0)
    lw $t1, 4($t0)
    sw $t1, 4($s1)
    lw $t2, 0($s1)
    addi $t2, $t2, -1
    sw $t2, 0($s1)

    # make it face up
    andi $s3, $s3, 0xFFFF
    li $t4, 0x750000
    or $s3, $s3, $t4

    lw $a0, 0($s0)
    move $a1, $s3
    jal append_card

    addi $s0, $s0, 4            # next column
    addi $s2, $s2, 1
    j deal_loop

deal_finished:
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    lw $s2, 12($sp)
    lw $s3, 16($sp)
    addi $sp, $sp, 20
    jr $ra

############################ PART 9 ############################
# a0 = board, a1 = deck, a2 = move
move_card:
    addi $sp, $sp, -36
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    sw $s2, 12($sp)
    sw $s3, 16($sp)
    sw $s4, 20($sp)
    sw $s5, 24($sp)
    sw $s6, 28($sp)
    sw $s7, 32($sp)
    move $s0, $a0               # s0 = board
    move $s1, $a1               # s1 = deck
    move $s2, $a2               # s2 = move

    jal check_move
    blt $v0, 0, move_illegal
    beq $v0, 1, move_is_deal
    j move_is_normal

move_is_deal:
    move $a0, $s0
    move $a1, $s1
    jal deal_move

    # any of the columns could have a straight now
    li $s3, 0
move_deal_clear_loop:
    beq $s3, 9, move_success
    move $a0, $s0
    move $a1, $s3
    jal clear_full_straight
    addi $s3, $s3, 1
    j move_deal_clear_loop

move_is_normal:
    # pull the move apart again
    andi $t0, $s2, 0xFF         # donor column
    srl $t1, $s2, 8
    andi $s3, $t1, 0xFF         # s3 = row
    srl $t1, $s2, 16
    andi $s4, $t1, 0xFF         # s4 = recipient column

    li $t2, 4
    mul $t2, $t0, $t2
    add $t2, $t2, $s0
    lw $s5, 0($t2)              # s5 = donor list

    li $t2, 4
    mul $t2, $s4, $t2
    add $t2, $t2, $s0
    lw $s6, 0($t2)              # s6 = recipient list

    # fix both sizes first
    lw $t3, 0($s5)
    sub $t3, $t3, $s3           # t3 = cards that move
    sw $s3, 0($s5)
    lw $t4, 0($s6)              # t4 = old recipient size
    add $t5, $t4, $t3
    sw $t5, 0($s6)

    beq $s3, 0, move_take_all
    j move_take_some

move_take_all:
    lw $s7, 4($s5)              # s7 = first node that moves
    sw $zero, 4($s5)
    j move_put

move_take_some:
    lw $t0, 4($s5)
    li $t1, 1
move_donor_walk:
    beq $t1, $s3, move_donor_cut
    lw $t0, 4($t0)
    addi $t1, $t1, 1
    j move_donor_walk

move_donor_cut:
    lw $s7, 4($t0)              # s7 = first node that moves
    sw $zero, 4($t0)
    li $t2, 'u'
    sb $t2, 2($t0)              # flip the new top card
    j move_put

move_put:
    beq $t4, 0, move_put_empty
    lw $t0, 4($s6)
move_recipient_walk:
    lw $t1, 4($t0)
    beq $t1, 0, move_put_on_top
    move $t0, $t1
    j move_recipient_walk

move_put_on_top:
    sw $s7, 4($t0)
    # did that finish a straight?
    move $a0, $s0
    move $a1, $s4
    jal clear_full_straight
    j move_success

move_put_empty:
    sw $s7, 4($s6)
    move $a0, $s0
    move $a1, $s4
    jal clear_full_straight
    j move_success

move_illegal:
    li $v0, -1
    j move_done

move_success:
    li $v0, 1
    j move_done

move_done:
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    lw $s2, 12($sp)
    lw $s3, 16($sp)
    lw $s4, 20($sp)
    lw $s5, 24($sp)
    lw $s6, 28($sp)
    lw $s7, 32($sp)
    addi $sp, $sp, 36
    jr $ra

############################ PART 10 ###########################
# a0 = file name, a1 = board, a2 = deck, a3 = moves
load_game:
    addi $sp, $sp, -32
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    sw $s2, 12($sp)
    sw $s3, 16($sp)
    sw $s4, 20($sp)
    sw $s5, 24($sp)
    sw $s6, 28($sp)
    addi $sp, $sp, -4           # a spot to read characters into
    move $s1, $a1               # s1 = board
    move $s2, $a2               # s2 = deck
    move $s3, $a3               # s3 = moves

    # open the file
    li $a1, 0
    li $a2, 0
    li $v0, 13
    syscall
    blt $v0, 0, load_no_file
    move $s0, $v0               # s0 = file

    move $a0, $s2
    jal init_list

    # ---------- line 1: the deck ----------
load_deck_loop:
    move $a0, $s0
    move $a1, $sp
    li $a2, 1
    li $v0, 14
    syscall
    lbu $s5, 0($sp)             # rank
    beq $s5, 10, load_deck_done

    move $a0, $s0
    move $a1, $sp
    li $a2, 1
    li $v0, 14
    syscall
    lbu $t0, 0($sp)             # side

    sll $t0, $t0, 16
    ori $t0, $t0, 0x5300        # always spades
    or $a1, $t0, $s5
    move $a0, $s2
    jal append_card
    j load_deck_loop

load_deck_done:
    # ---------- line 2: the moves ----------
    li $s4, 0                   # s4 = number of moves
load_moves_loop:
    move $a0, $s0
    move $a1, $sp
    li $a2, 1
    li $v0, 14
    syscall
    lbu $t0, 0($sp)             # donor column
    beq $t0, 10, load_moves_done
    beq $t0, 32, load_moves_loop
    addi $t0, $t0, -48
    move $s5, $t0

    move $a0, $s0
    move $a1, $sp
    li $a2, 1
    li $v0, 14
    syscall
    lbu $t0, 0($sp)             # row
    addi $t0, $t0, -48
    sll $t0, $t0, 8
    or $s5, $s5, $t0

    move $a0, $s0
    move $a1, $sp
    li $a2, 1
    li $v0, 14
    syscall
    lbu $t0, 0($sp)             # recipient column
    addi $t0, $t0, -48
    sll $t0, $t0, 16
    or $s5, $s5, $t0

    move $a0, $s0
    move $a1, $sp
    li $a2, 1
    li $v0, 14
    syscall
    lbu $t0, 0($sp)             # deal or not
    addi $t0, $t0, -48
    sll $t0, $t0, 24
    or $s5, $s5, $t0

    sw $s5, 0($s3)              # into the array
    addi $s3, $s3, 4
    addi $s4, $s4, 1
    j load_moves_loop

load_moves_done:
    # ---------- the rest: the board ----------
    li $s6, 0
load_init_loop:
    beq $s6, 9, load_new_row
    li $t0, 4
    mul $t0, $s6, $t0
    add $t0, $t0, $s1
    lw $a0, 0($t0)
    jal init_list
    addi $s6, $s6, 1
    j load_init_loop

load_new_row:
    li $s6, 0                   # s6 = column
load_board_loop:
    move $a0, $s0
    move $a1, $sp
    li $a2, 1
    li $v0, 14
    syscall
    blez $v0, load_close        # end of the file
    lbu $s5, 0($sp)             # rank or a space
    beq $s5, 10, load_new_row

    move $a0, $s0
    move $a1, $sp
    li $a2, 1
    li $v0, 14
    syscall
    lbu $t0, 0($sp)             # side or a space
    beq $s5, 32, load_next_column

    sll $t0, $t0, 16
    ori $t0, $t0, 0x5300
    or $a1, $t0, $s5
    li $t1, 4
    mul $t1, $s6, $t1
    add $t1, $t1, $s1
    lw $a0, 0($t1)
    jal append_card

load_next_column:
    addi $s6, $s6, 1
    j load_board_loop

load_close:
    move $a0, $s0
    li $v0, 16
    syscall
    li $v0, 1
    move $v1, $s4
    j load_done

load_no_file:
    li $v0, -1
    li $v1, -1
    j load_done

load_done:
    addi $sp, $sp, 4            # give the spot back
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    lw $s2, 12($sp)
    lw $s3, 16($sp)
    lw $s4, 20($sp)
    lw $s5, 24($sp)
    lw $s6, 28($sp)
    addi $sp, $sp, 32
    jr $ra

############################ PART 11 ###########################
# a0 = file name, a1 = board, a2 = deck, a3 = moves
simulate_game:
    addi $sp, $sp, -28
    sw $ra, 0($sp)
    sw $s0, 4($sp)
    sw $s1, 8($sp)
    sw $s2, 12($sp)
    sw $s3, 16($sp)
    sw $s4, 20($sp)
    sw $s5, 24($sp)
    move $s0, $a1               # s0 = board
    move $s1, $a2               # s1 = deck
    move $s2, $a3               # s2 = moves

    jal load_game
    beq $v0, -1, sim_no_file
    move $s3, $v1               # s3 = number of moves
    li $s4, 0                   # s4 = which move we are on
    li $s5, 0                   # s5 = moves that worked

sim_loop:
    beq $s4, $s3, sim_out_of_moves
    move $a0, $s0
    move $a1, $s1
    lw $a2, 0($s2)
    jal move_card
    beq $v0, -1, sim_next
    addi $s5, $s5, 1

    # did we win? deck first
    lw $t0, 0($s1)
    bne $t0, 0, sim_next

    # then all the columns
    li $t1, 0
    move $t2, $s0
sim_win_loop:
    beq $t1, 9, sim_won
    lw $t3, 0($t2)
    lw $t4, 0($t3)
    bne $t4, 0, sim_next
    addi $t2, $t2, 4
    addi $t1, $t1, 1
    j sim_win_loop

sim_next:
    addi $s2, $s2, 4
    addi $s4, $s4, 1
    j sim_loop

sim_out_of_moves:
    # one last look at the table
    lw $t0, 0($s1)
    bne $t0, 0, sim_lost
    li $t1, 0
    move $t2, $s0
sim_last_loop:
    beq $t1, 9, sim_won
    lw $t3, 0($t2)
    lw $t4, 0($t3)
    bne $t4, 0, sim_lost
    addi $t2, $t2, 4
    addi $t1, $t1, 1
    j sim_last_loop

sim_won:
    move $v0, $s5
    li $v1, 1
    j sim_done

sim_lost:
    move $v0, $s5
    li $v1, -2
    j sim_done

sim_no_file:
    li $v0, -1
    li $v1, -1
    j sim_done

sim_done:
    lw $ra, 0($sp)
    lw $s0, 4($sp)
    lw $s1, 8($sp)
    lw $s2, 12($sp)
    lw $s3, 16($sp)
    lw $s4, 20($sp)
    lw $s5, 24($sp)
    addi $sp, $sp, 28
    jr $ra
