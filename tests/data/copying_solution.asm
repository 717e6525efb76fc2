# A second correct solution: it copies cards with append_card instead of relinking nodes.
# It reads the game file in one go and keeps some loose syntax that MARS accepts.

.eqv SIZE 0
.eqv HEAD 4
.eqv CARD 0
.eqv NEXT 4
.eqv SIDE 2
.eqv COLUMNS 9
.eqv DEAL 0x01000000
.eqv BUFFER 65536

.macro enter
	addiu $sp, $sp, -32
	sw $ra, 28($sp)
	sw $fp, 24($sp)
	move $fp, $sp
	sw $s0, 0($fp)
	sw $s1, 4($fp)
	sw $s2 8($fp)
	sw $s3, 12($fp)
	sw $s4, 16($fp)
	sw $s5, 20($fp)
.end_macro

.macro leave
	move $sp, $fp
	lw $s0, 0($sp)
	lw $s1, 4($sp)
	lw $s2 8($sp)
	lw $s3, 12($sp)
	lw $s4, 16($sp)
	lw $s5, 20($sp)
	lw $fp, 24($sp)
	lw $ra, 28($sp)
	addiu $sp, $sp, 32
	jr $ra
.end_macro

# list = board[index]
.macro column(%list, %board, %index)
	sll, $t2, %index, 2
	addu $t2, $t2, %board
	lw %list, 0($t2)
.end_macro

.macro sys(%number)
	li $v0, %number
	syscall
.end_macro

.text
init_list:
	sw $zero, SIZE($a0)
	sw $zero, HEAD($a0)
	jr $ra

append_card:
	move $t0, $a0
	li $a0, 8
	sys(9)
	sw $a1, CARD($v0)
	sw $zero, NEXT($v0)
	move $t2, $t0			# HEAD and NEXT have the same offset
append_walk:
	lw $t1, NEXT($t2)
	beqz $t1, append_link
	move $t2, $t1
	b append_walk
append_link:
	sw $v0 NEXT($t2)
	lw $v0, SIZE($t0)
	addi $v0, $v0, 1
	sw $v0, SIZE($t0)
	jr $ra

create_deck:
	enter
	li $a0, 8
	sys(9)
	move $s0, $v0
	move $a0, $s0
	jal init_list
	li $s1, 0
create_loop:
	rem $a1, $s1, 10
	addi $a1, $a1, 0x645330
	move $a0, $s0
	jal append_card
	addi $s1, $s1, 1
	blt $s1, 80, create_loop
	move $v0, $s0
	leave

# draw(list, deck, side): copies the first card of the deck onto the list.
draw:
	enter
	lw $t0, HEAD($a1)
	lw $t1, NEXT($t0)
	sw $t1, HEAD($a1)
	lw $t1, SIZE($a1)
	subi $t1, $t1, 1
	sw $t1, SIZE($a1)
	lhu $a1, CARD($t0)
	sll $a2, $a2, 16
	or $a1, $a1, $a2
	jal append_card
	leave

# truncate(list, count): keeps count cards and turns the top one face-up.
truncate:
	sw $a1, SIZE($a0)
	beqz $a1, truncate_end
truncate_walk:
	lw $a0, NEXT($a0)
	addi $a1, $a1, -1
	bgtz $a1, truncate_walk
	li $t1, 'u'
	sb $t1 SIDE($a0)
truncate_end:
	sw $zero, NEXT($a0)
	jr $ra

deal_starting_cards:
	enter
	move $s0, $a0
	move $s1, $a1
	li $s2, 0
start_loop:
	rem $t0, $s2, COLUMNS
	column($a0, $s0, $t0)
	move $a1, $s1
	li $a2, 'd'
	blt $s2, 35, start_draw
	li $a2, 'u'
start_draw:
	jal draw
	addi $s2, $s2, 1
	blt $s2, 44, start_loop
	leave

get_card:
	li $v0, -1
	li $v1, -1
	lw $t0, SIZE($a0)
	bgeu $a1, $t0, get_done
get_walk:
	lw $a0, NEXT($a0)
	addi $a1, $a1, -1
	bgez $a1, get_walk
	lw $v1, CARD($a0)
	srl $t0, $v1, 16
	li $v0, 1
	beq $t0, 'd', get_done
	li $v0, 2
get_done:
	jr $ra

check_move:
	enter
	srl $t0, $a2, 24
	beqz $t0, check_normal
	li $v0, -1
	bne $a2, DEAL, check_done
	li $v0, -2
	lw $t0, SIZE($a1)
	beqz $t0, check_done
	li $t0, 0
check_columns:
	column($t1, $a0, $t0)
	lw $t1, SIZE($t1)
	beqz $t1, check_done
	addi $t0, $t0, 1
	blt $t0, COLUMNS, check_columns
	li $v0, 1
	b check_done
check_normal:
	andi $t3, $a2, 0xff		# donor
	srl $s2, $a2, 8
	andi $s2, $s2, 0xff		# row
	srl $t4, $a2, 16		# recipient
	li $v0, -3
	bge $t3, COLUMNS, check_done
	bge $t4, COLUMNS, check_done
	column($s0, $a0, $t3)
	column($s1, $a0, $t4)
	li $v0, -4
	lw $s5, SIZE($s0)
	bge $s2, $s5, check_done
	li $v0, -5
	beq $t3, $t4, check_done
	move $a0, $s0
	move $a1, $s2
	jal get_card
	move $t0, $v0
	li $v0, -6
	beq $t0, 1, check_done
	andi $s3, $v1, 0xff		# rank of the selected card
	move $s4, $s3
check_run:
	addi $s2, $s2, 1
	bge $s2, $s5, check_recipient
	move $a0, $s0
	move $a1, $s2
	jal get_card
	andi $t0, $v1, 0xff
	addi $s4, $s4, -1
	beq $t0, $s4, check_run
	li $v0, -7
	b check_done
check_recipient:
	li $v0, 2
	lw $a1, SIZE($s1)
	beqz $a1, check_done
	move $a0, $s1
	addi $a1, $a1, -1
	jal get_card
	andi $t0, $v1, 0xff
	sub $t0, $t0, $s3
	li $v0, 3
	beq $t0, 1, check_done
	li $v0, -8
check_done:
	leave

clear_full_straight:
	enter
	li $v0, -1
	bgeu $a1, COLUMNS, clear_done
	column($s0, $a0, $a1)
	lw $s1, SIZE($s0)
	li $v0, -2
	blt $s1, 10, clear_done
	li $s2, '0'
clear_loop:
	addi $s1, $s1, -1
	move $a0, $s0
	move $a1, $s1
	jal get_card
	move $t0, $v0
	li $v0, -3
	bne $t0, 2, clear_done
	andi $t1, $v1, 0xff
	bne $t1, $s2, clear_done
	addi $s2, $s2, 1
	ble $s2, '9', clear_loop
	move $a0, $s0
	move $a1, $s1
	jal truncate
	li $v0, 1
	bnez $s1, clear_done
	li $v0, 2
clear_done:
	leave

deal_move:
	enter
	move $s0, $a0
	move $s1, $a1
	li $s2, 0
deal_loop:
	column($a0, $s0, $s2)
	move $a1, $s1
	li $a2, 'u'
	jal draw
	addi $s2, $s2, 1
	blt $s2, COLUMNS, deal_loop
	leave

move_card:
	enter
	move $s0, $a0
	move $s1, $a1
	move $s2, $a2
	jal check_move
	bltz $v0, move_illegal
	bne $v0, 1, move_normal
	move $a0, $s0
	move $a1, $s1
	jal deal_move
	li $s3, 0
move_clear_all:
	move $a0, $s0
	move $a1, $s3
	jal clear_full_straight
	addi $s3, $s3, 1
	blt $s3, COLUMNS, move_clear_all
	b move_legal
move_normal:
	andi $t0, $s2, 0xff
	column($s1, $s0, $t0)		# donor list
	srl $s5, $s2, 16		# recipient
	srl $s3, $s2, 8
	andi $s3, $s3, 0xff		# row
	move $s4, $s3
move_copy:
	move $a0, $s1
	move $a1, $s4
	jal get_card
	bltz $v0, move_cut
	column($a0, $s0, $s5)
	move $a1, $v1
	jal append_card
	addi $s4, $s4, 1
	b move_copy
move_cut:
	move $a0, $s1
	move $a1, $s3
	jal truncate
	move $a0, $s0
	move $a1, $s5
	jal clear_full_straight
move_legal:
	li $v0, 1
	b move_done
move_illegal:
	li $v0, -1
move_done:
	leave

# read_card(list, text): appends the spade that two characters describe.
read_card:
	enter
	lbu $t0, 0($a1)
	lbu $t1, 1($a1)
	sll $t1, $t1, 16
	or $a1, $t0, $t1
	ori $a1, $a1, 0x5300
	jal append_card
	leave

load_game:
	enter
	move $s0, $a1
	move $s1, $a2
	move $s2, $a3
	li $a1, 0
	li $a2, 0
	sys(13)
	bltz $v0, load_missing
	move $s3, $v0
	subu $sp, $sp, BUFFER
	move $a0, $s3
	move $a1, $sp
	li $a2, BUFFER
	sys(14)
	addu $s4, $sp, $v0		# end of the text
	move $a0, $s3
	sys(16)
	move $s3, $sp			# cursor
	move $a0, $s1
	jal init_list
load_deck:
	lbu $t0, 0($s3)
	beq $t0, '\n', load_moves
	move $a0, $s1
	move $a1, $s3
	jal read_card
	addiu $s3, $s3, 2
	b load_deck
load_moves:
	addiu $s3, $s3, 1
	li $s5, 0
load_move:
	ulw $t1, 0($s3)
	andi $t1, $t1, 0x0f0f0f0f
	sll, $t2, $s5, 2
	addu $t2, $t2, $s2
	sw $t1 0($t2)
	addi $s5, $s5, 1
	lbu $t0, 4($s3)
	addiu $s3, $s3, 5
	beq $t0, ' ', load_move
	li $s1, 0
load_init:
	column($a0, $s0, $s1)
	jal init_list
	addi $s1, $s1, 1
	blt $s1, COLUMNS, load_init
load_row:
	bgeu $s3, $s4, load_loaded
	li $s1, 0
load_cell:
	lbu $t0, 0($s3)
	beq $t0, '\n', load_row_end	# a row may stop after its last card
	beq $t0, ' ', load_next
	column($a0, $s0, $s1)
	move $a1, $s3
	jal read_card
load_next:
	addiu $s3, $s3, 2
	addi $s1, $s1, 1
	b load_cell
load_row_end:
	addiu $s3, $s3, 1
	b load_row
load_loaded:
	li $v0, 1
	move $v1, $s5
	b load_done
load_missing:
	li $v0, -1
	li $v1, -1
load_done:
	leave

# cards_left(board, deck): the number of cards still in play.
cards_left:
	lw $v0, SIZE($a1)
	li $t0, 0
left_loop:
	column($t1, $a0, $t0)
	lw $t1, SIZE($t1)
	add $v0, $v0, $t1
	addi $t0, $t0, 1
	blt $t0, COLUMNS, left_loop
	jr $ra

simulate_game:
	enter
	move $s0, $a1
	move $s1, $a2
	move $s2, $a3
	jal load_game
	bltz $v0, simulate_done
	move $s3, $v1			# moves left
	li $s4, 0			# moves executed
simulate_loop:
	move $a0, $s0
	move $a1, $s1
	jal cards_left
	li $v1, 1
	beqz $v0, simulate_over
	li $v1, -2
	beqz $s3, simulate_over
	move $a0, $s0
	move $a1, $s1
	lw $a2, 0($s2)
	jal move_card
	addiu $s2, $s2, 4
	addi $s3, $s3, -1
	bltz $v0, simulate_loop
	addi $s4, $s4, 1
	b simulate_loop
simulate_over:
	move $v0, $s4
simulate_done:
	leave
