# This is a made-up solution, written by a model for measuring the grader.
# No student wrote it.
#
# hwk5 - spider solitaire
# I keep the arguments in the stack frame and count the s registers down from s7.
# My own little helpers are at the very bottom.

.text

#---------------------------------------------------------------
# init_list(list)
#---------------------------------------------------------------
init_list:
	sw $0, 4($a0)		# no head
	sw $0, 0($a0)		# no cards
	jr $ra

#---------------------------------------------------------------
# append_card(list, card)
# Trick: the head and a next are both at offset 4, so I can treat
# the list like a node and hop size times.
#---------------------------------------------------------------
append_card:
	addu $t9, $a0, $0	# sbrk needs a0
	addiu $a0, $0, 8
	addiu $v0, $0, 9
	syscall
	sw $a1, 0($v0)
	sw $0, 4($v0)

	lw $t8, 0($t9)		# hops left
	addu $t7, $t9, $0
	beqz $t8, AppendLink
AppendHop:
	lw $t7, 4($t7)
	addiu $t8, $t8, -1
	bnez $t8, AppendHop
AppendLink:
	sw $v0, 4($t7)

	lw $v0, 0($t9)		# new size is also the answer
	addiu $v0, $v0, 1
	sw $v0, 0($t9)
	jr $ra

#---------------------------------------------------------------
# create_deck()
# Card number i has rank i mod 10.
#---------------------------------------------------------------
create_deck:
	# save registers
	addiu $sp, $sp, -4
	sw $ra, 0($sp)
	addiu $sp, $sp, -4
	sw $fp, 0($sp)
	addiu $sp, $sp, -4
	sw $s7, 0($sp)
	addiu $sp, $sp, -4
	sw $s6, 0($sp)
	addiu $sp, $sp, -16	# four words of scratch space
	addu $fp, $sp, $0

	addiu $a0, $0, 8
	addiu $v0, $0, 9
	syscall
	addu $s7, $v0, $0	# the new deck
	addu $a0, $s7, $0
	jal init_list

	addiu $s6, $0, 0	# i
DeckLoop:
	addiu $t9, $0, 10
	div $s6, $t9
	mfhi $t8
	addiu $t8, $t8, 48	# digit to character

	addiu $a1, $0, 100	# d
	sll $a1, $a1, 8
	addiu $a1, $a1, 83	# S
	sll $a1, $a1, 8
	addu $a1, $a1, $t8
	addu $a0, $s7, $0
	jal append_card

	addiu $s6, $s6, 1
	slti $t9, $s6, 80
	bnez $t9, DeckLoop

	addu $v0, $s7, $0
	# put everything back
	addiu $sp, $sp, 16
	lw $s6, 0($sp)
	addiu $sp, $sp, 4
	lw $s7, 0($sp)
	addiu $sp, $sp, 4
	lw $fp, 0($sp)
	addiu $sp, $sp, 4
	lw $ra, 0($sp)
	addiu $sp, $sp, 4
	jr $ra

#---------------------------------------------------------------
# deal_starting_cards(board, deck)
# Card i goes to column i mod 9. From card 35 on they are face up.
#---------------------------------------------------------------
deal_starting_cards:
	# save registers
	addiu $sp, $sp, -4
	sw $ra, 0($sp)
	addiu $sp, $sp, -4
	sw $fp, 0($sp)
	addiu $sp, $sp, -4
	sw $s7, 0($sp)
	addiu $sp, $sp, -4
	sw $s6, 0($sp)
	addiu $sp, $sp, -4
	sw $s5, 0($sp)
	addiu $sp, $sp, -16	# four words of scratch space
	addu $fp, $sp, $0
	sw $a0, 0($fp)		# board
	sw $a1, 4($fp)		# deck

	lw $s7, 4($a1)		# node we are dealing
	addiu $s6, $0, 0	# i
StartLoop:
	lw $s5, 0($s7)
	slti $t9, $s6, 35
	bnez $t9, StartPlace
	addiu $t9, $0, 0x11	# distance from d to u
	sll $t9, $t9, 16
	addu $s5, $s5, $t9

StartPlace:
	addiu $t9, $0, 9
	div $s6, $t9
	mfhi $a1
	lw $a0, 0($fp)
	jal column_at
	addu $a0, $v0, $0
	addu $a1, $s5, $0
	jal append_card

	lw $s7, 4($s7)
	addiu $s6, $s6, 1
	slti $t9, $s6, 44
	bnez $t9, StartLoop

	# chop all 44 off the deck in one go
	lw $t9, 4($fp)
	sw $s7, 4($t9)
	lw $t8, 0($t9)
	addiu $t8, $t8, -44
	sw $t8, 0($t9)

	# put everything back
	addiu $sp, $sp, 16
	lw $s5, 0($sp)
	addiu $sp, $sp, 4
	lw $s6, 0($sp)
	addiu $sp, $sp, 4
	lw $s7, 0($sp)
	addiu $sp, $sp, 4
	lw $fp, 0($sp)
	addiu $sp, $sp, 4
	lw $ra, 0($sp)
	addiu $sp, $sp, 4
	jr $ra

#---------------------------------------------------------------
# get_card(list, index)
#---------------------------------------------------------------
get_card:
	slt $t9, $a1, $0
	bnez $t9, GetNegative
	lw $t8, 0($a0)
	slt $t9, $a1, $t8
	beqz $t9, GetTooBig

	lw $t7, 4($a0)
	addu $t6, $a1, $0	# count down to the card
	beqz $t6, GetHere
GetHop:
	lw $t7, 4($t7)
	addiu $t6, $t6, -1
	bnez $t6, GetHop

GetHere:
	lw $v1, 0($t7)
	srl $t9, $v1, 16
	addiu $t8, $0, 0x64	# d
	beq $t9, $t8, GetDown
	addiu $v0, $0, 2
	jr $ra

GetDown:
	addiu $v0, $0, 1
	jr $ra

GetNegative:
	addiu $v0, $0, -1
	addiu $v1, $0, -1
	jr $ra

GetTooBig:
	addiu $v1, $0, -1
	addiu $v0, $0, -1
	jr $ra

#---------------------------------------------------------------
# check_move(board, deck, move)
# The move sits in the frame so I can read it a byte at a time:
#   8 = from, 9 = row, 10 = to, 11 = deal
#---------------------------------------------------------------
check_move:
	# save registers
	addiu $sp, $sp, -4
	sw $ra, 0($sp)
	addiu $sp, $sp, -4
	sw $fp, 0($sp)
	addiu $sp, $sp, -4
	sw $s7, 0($sp)
	addiu $sp, $sp, -4
	sw $s6, 0($sp)
	addiu $sp, $sp, -4
	sw $s5, 0($sp)
	addiu $sp, $sp, -4
	sw $s4, 0($sp)
	addiu $sp, $sp, -16	# four words of scratch space
	addu $fp, $sp, $0
	sw $a0, 0($fp)		# board
	sw $a1, 4($fp)		# deck
	sw $a2, 8($fp)		# move

	lbu $t9, 11($fp)
	beqz $t9, CheckColumns

	# there is only one good deal move
	li $t8, 0x01000000
	bne $a2, $t8, BadDealCode

	lw $t9, 0($a1)
	beqz $t9, CannotDeal

	# go through the columns from right to left
	addiu $s7, $0, 8
CheckEachColumn:
	lw $a0, 0($fp)
	addu $a1, $s7, $0
	jal column_at
	lw $t9, 0($v0)
	beqz $t9, CannotDeal
	addiu $s7, $s7, -1
	bgez $s7, CheckEachColumn
	j GoodDeal

CheckColumns:
	lbu $t9, 8($fp)
	slti $t8, $t9, 9
	beqz $t8, BadColumn
	lbu $t9, 10($fp)
	slti $t8, $t9, 9
	beqz $t8, BadColumn

	lw $a0, 0($fp)
	lbu $a1, 8($fp)
	jal column_at
	addu $s7, $v0, $0	# from list
	lw $a0, 0($fp)
	lbu $a1, 10($fp)
	jal column_at
	addu $s6, $v0, $0	# to list

CheckRow:
	lbu $t9, 9($fp)
	lw $t8, 0($s7)
	slt $t7, $t9, $t8
	beqz $t7, BadRow

CheckSame:
	lbu $t9, 8($fp)
	lbu $t8, 10($fp)
	beq $t9, $t8, SameColumn

CheckSide:
	addu $a0, $s7, $0
	lbu $a1, 9($fp)
	jal get_card
	addiu $t9, $0, 1
	beq $v0, $t9, HiddenCard
	andi $s5, $v1, 255	# rank of the picked card

CheckRun:
	# follow the nodes up from the picked card
	addu $a0, $s7, $0
	lbu $a1, 9($fp)
	jal node_at
	addu $s4, $v0, $0
CheckRunLoop:
	lw $t9, 4($s4)
	beqz $t9, CheckTarget
	lbu $t8, 0($s4)
	lbu $t7, 0($t9)
	subu $t8, $t8, $t7
	addiu $t6, $0, 1
	bne $t8, $t6, BrokenRun
	addu $s4, $t9, $0
	j CheckRunLoop

CheckTarget:
	lw $t9, 0($s6)
	beqz $t9, GoodToEmpty
	addu $a0, $s6, $0
	lw $a1, 0($s6)
	addiu $a1, $a1, -1
	jal get_card
	andi $t9, $v1, 255
	subu $t9, $t9, $s5
	addiu $t8, $0, 1
	bne $t9, $t8, DoesNotFit
	j GoodOnTop

GoodDeal:
	addiu $v0, $0, 1
	j CheckExit
GoodToEmpty:
	addiu $v0, $0, 2
	j CheckExit
GoodOnTop:
	addiu $v0, $0, 3
	j CheckExit
BadDealCode:
	addiu $v0, $0, -1
	j CheckExit
CannotDeal:
	addiu $v0, $0, -2
	j CheckExit
BadColumn:
	addiu $v0, $0, -3
	j CheckExit
BadRow:
	addiu $v0, $0, -4
	j CheckExit
SameColumn:
	addiu $v0, $0, -5
	j CheckExit
HiddenCard:
	addiu $v0, $0, -6
	j CheckExit
BrokenRun:
	addiu $v0, $0, -7
	j CheckExit
DoesNotFit:
	addiu $v0, $0, -8
	j CheckExit

CheckExit:
	# put everything back
	addiu $sp, $sp, 16
	lw $s4, 0($sp)
	addiu $sp, $sp, 4
	lw $s5, 0($sp)
	addiu $sp, $sp, 4
	lw $s6, 0($sp)
	addiu $sp, $sp, 4
	lw $s7, 0($sp)
	addiu $sp, $sp, 4
	lw $fp, 0($sp)
	addiu $sp, $sp, 4
	lw $ra, 0($sp)
	addiu $sp, $sp, 4
	jr $ra

#---------------------------------------------------------------
# clear_full_straight(board, column)
# The tenth card from the top must be a face up 9. After that I
# compare whole cards.
#---------------------------------------------------------------
clear_full_straight:
	# save registers
	addiu $sp, $sp, -4
	sw $ra, 0($sp)
	addiu $sp, $sp, -4
	sw $fp, 0($sp)
	addiu $sp, $sp, -4
	sw $s7, 0($sp)
	addiu $sp, $sp, -4
	sw $s6, 0($sp)
	addiu $sp, $sp, -4
	sw $s5, 0($sp)
	addiu $sp, $sp, -16	# four words of scratch space
	addu $fp, $sp, $0

	sltiu $t9, $a1, 9	# unsigned, so negatives count as huge
	beqz $t9, StraightBadColumn
	jal column_at
	addu $s7, $v0, $0	# the list

	lw $t8, 0($s7)
	slti $t9, $t8, 10
	bnez $t9, StraightTooShort

	lw $s6, 0($s7)
	addiu $s6, $s6, -10	# cards under the straight
	addu $a0, $s7, $0
	addu $a1, $s6, $0
	jal get_card
	li $s5, 0x00755339
	bne $v1, $s5, StraightNone

	addu $a0, $s7, $0
	addu $a1, $s6, $0
	jal node_at
	addiu $t7, $0, 9	# nine more to look at
StraightLoop:
	lw $v0, 4($v0)
	addiu $s5, $s5, -1
	lw $t8, 0($v0)
	bne $t8, $s5, StraightNone
	addiu $t7, $t7, -1
	bgtz $t7, StraightLoop

	# it really is one
	sw $s6, 0($s7)
	beqz $s6, StraightWholeColumn

	addu $a0, $s7, $0
	addiu $a1, $s6, -1
	jal node_at
	sw $0, 4($v0)
	addiu $t9, $0, 117	# u
	sb $t9, 2($v0)
	addiu $v0, $0, 1
	j StraightExit

StraightWholeColumn:
	sw $0, 4($s7)
	addiu $v0, $0, 2
	j StraightExit

StraightBadColumn:
	addiu $v0, $0, -1
	j StraightExit
StraightTooShort:
	addiu $v0, $0, -2
	j StraightExit
StraightNone:
	addiu $v0, $0, -3
	j StraightExit

StraightExit:
	# put everything back
	addiu $sp, $sp, 16
	lw $s5, 0($sp)
	addiu $sp, $sp, 4
	lw $s6, 0($sp)
	addiu $sp, $sp, 4
	lw $s7, 0($sp)
	addiu $sp, $sp, 4
	lw $fp, 0($sp)
	addiu $sp, $sp, 4
	lw $ra, 0($sp)
	addiu $sp, $sp, 4
	jr $ra

#---------------------------------------------------------------
# deal_move(board, deck)
#---------------------------------------------------------------
deal_move:
	# save registers
	addiu $sp, $sp, -4
	sw $ra, 0($sp)
	addiu $sp, $sp, -4
	sw $fp, 0($sp)
	addiu $sp, $sp, -4
	sw $s7, 0($sp)
	addiu $sp, $sp, -4
	sw $s6, 0($sp)
	addiu $sp, $sp, -4
	sw $s5, 0($sp)
	addiu $sp, $sp, -16	# four words of scratch space
	addu $fp, $sp, $0
	sw $a1, 4($fp)		# deck

	addu $s7, $a0, $0	# slot in the board
	addiu $s6, $a0, 36	# just past the board
	lw $s5, 4($a1)		# node we are dealing
DealLoop:
	lhu $a1, 0($s5)		# rank and suit
	lui $t9, 0x75		# u
	or $a1, $a1, $t9
	lw $a0, 0($s7)
	jal append_card
	lw $s5, 4($s5)
	addiu $s7, $s7, 4
	bne $s7, $s6, DealLoop

	# the deck starts nine cards later now
	lw $t9, 4($fp)
	sw $s5, 4($t9)
	lw $t8, 0($t9)
	addiu $t8, $t8, -9
	sw $t8, 0($t9)

	# put everything back
	addiu $sp, $sp, 16
	lw $s5, 0($sp)
	addiu $sp, $sp, 4
	lw $s6, 0($sp)
	addiu $sp, $sp, 4
	lw $s7, 0($sp)
	addiu $sp, $sp, 4
	lw $fp, 0($sp)
	addiu $sp, $sp, 4
	lw $ra, 0($sp)
	addiu $sp, $sp, 4
	jr $ra

#---------------------------------------------------------------
# move_card(board, deck, move)
# I copy the cards over with append_card and then shorten the
# column they came from.
#---------------------------------------------------------------
move_card:
	# save registers
	addiu $sp, $sp, -4
	sw $ra, 0($sp)
	addiu $sp, $sp, -4
	sw $fp, 0($sp)
	addiu $sp, $sp, -4
	sw $s7, 0($sp)
	addiu $sp, $sp, -4
	sw $s6, 0($sp)
	addiu $sp, $sp, -4
	sw $s5, 0($sp)
	addiu $sp, $sp, -4
	sw $s4, 0($sp)
	addiu $sp, $sp, -16	# four words of scratch space
	addu $fp, $sp, $0
	sw $a0, 0($fp)		# board
	sw $a1, 4($fp)		# deck
	sw $a2, 8($fp)		# move

	jal check_move
	bltz $v0, MoveRefused
	lbu $t9, 11($fp)
	bnez $t9, MoveDeal

	lw $a0, 0($fp)
	lbu $a1, 8($fp)
	jal column_at
	addu $s7, $v0, $0	# from list
	lw $a0, 0($fp)
	lbu $a1, 10($fp)
	jal column_at
	addu $s6, $v0, $0	# to list
	lbu $s5, 9($fp)		# row

	addu $a0, $s7, $0
	addu $a1, $s5, $0
	jal node_at
	addu $s4, $v0, $0
MoveCopy:
	addu $a0, $s6, $0
	lw $a1, 0($s4)
	jal append_card
	lw $s4, 4($s4)
	bnez $s4, MoveCopy

	# the row number is also how many cards stay behind
	beqz $s5, MoveEmptied
	sw $s5, 0($s7)
	addu $a0, $s7, $0
	addiu $a1, $s5, -1
	jal node_at
	sw $0, 4($v0)
	addiu $t9, $0, 117	# u
	sb $t9, 2($v0)
	j MoveStraight

MoveEmptied:
	addu $a0, $s7, $0
	jal init_list

MoveStraight:
	lw $a0, 0($fp)
	lbu $a1, 10($fp)
	jal clear_full_straight
	addiu $v0, $0, 1
	j MoveExit

MoveDeal:
	lw $a0, 0($fp)
	lw $a1, 4($fp)
	jal deal_move
	addiu $s7, $0, 0
MoveDealStraights:
	lw $a0, 0($fp)
	addu $a1, $s7, $0
	jal clear_full_straight
	addiu $s7, $s7, 1
	slti $t9, $s7, 9
	bnez $t9, MoveDealStraights
	addiu $v0, $0, 1
	j MoveExit

MoveRefused:
	addiu $v0, $0, -1
	j MoveExit

MoveExit:
	# put everything back
	addiu $sp, $sp, 16
	lw $s4, 0($sp)
	addiu $sp, $sp, 4
	lw $s5, 0($sp)
	addiu $sp, $sp, 4
	lw $s6, 0($sp)
	addiu $sp, $sp, 4
	lw $s7, 0($sp)
	addiu $sp, $sp, 4
	lw $fp, 0($sp)
	addiu $sp, $sp, 4
	lw $ra, 0($sp)
	addiu $sp, $sp, 4
	jr $ra

#---------------------------------------------------------------
# load_game(filename, board, deck, moves)
# One big loop that reads a character and then decides what to do
# with it from the line we are on.
#   s7 file   s6 line (0 deck, 1 moves, 2 board)   s5 place in the line
#   s4 what I have built so far   s3 moves read   s2 the character
#---------------------------------------------------------------
load_game:
	# save registers
	addiu $sp, $sp, -4
	sw $ra, 0($sp)
	addiu $sp, $sp, -4
	sw $fp, 0($sp)
	addiu $sp, $sp, -4
	sw $s7, 0($sp)
	addiu $sp, $sp, -4
	sw $s6, 0($sp)
	addiu $sp, $sp, -4
	sw $s5, 0($sp)
	addiu $sp, $sp, -4
	sw $s4, 0($sp)
	addiu $sp, $sp, -4
	sw $s3, 0($sp)
	addiu $sp, $sp, -4
	sw $s2, 0($sp)
	addiu $sp, $sp, -16	# four words of scratch space
	addu $fp, $sp, $0
	sw $a1, 0($fp)		# board
	sw $a2, 4($fp)		# deck
	sw $a3, 8($fp)		# moves

	addiu $a1, $0, 0	# read only
	addiu $a2, $0, 0
	addiu $v0, $0, 13
	syscall
	bltz $v0, LoadMissing
	addu $s7, $v0, $0

	# start with everything empty
	lw $a0, 4($fp)
	jal init_list
	addiu $s5, $0, 0
LoadInit:
	lw $a0, 0($fp)
	addu $a1, $s5, $0
	jal column_at
	addu $a0, $v0, $0
	jal init_list
	addiu $s5, $s5, 1
	slti $t9, $s5, 9
	bnez $t9, LoadInit

	addiu $s6, $0, 0
	addiu $s5, $0, 0
	addiu $s4, $0, 0
	addiu $s3, $0, 0

LoadRead:
	addu $a0, $s7, $0
	addiu $a1, $fp, 12
	addiu $a2, $0, 1
	addiu $v0, $0, 14
	syscall
	blez $v0, LoadFinished
	lbu $s2, 12($fp)

	addiu $t9, $0, 10
	beq $s2, $t9, LoadNewline
	beqz $s6, LoadDeckChar
	addiu $t9, $0, 1
	beq $s6, $t9, LoadMoveChar
	j LoadBoardChar

LoadNewline:
	addiu $s6, $s6, 1
	addiu $s5, $0, 0
	addiu $s4, $0, 0
	j LoadRead

LoadDeckChar:
	# even places are ranks, odd places are sides
	andi $t9, $s5, 1
	beqz $t9, LoadKeepRank
	sll $a1, $s2, 8
	addiu $a1, $a1, 83	# S
	sll $a1, $a1, 8
	addu $a1, $a1, $s4
	lw $a0, 4($fp)
	jal append_card
	j LoadStep

LoadMoveChar:
	addiu $t9, $0, 32
	beq $s2, $t9, LoadRead	# spaces do not matter here
	addiu $t8, $s2, -48
	sll $t7, $s5, 3		# 8 bits for each digit
	sllv $t8, $t8, $t7
	or $s4, $s4, $t8
	addiu $t9, $0, 3
	bne $s5, $t9, LoadStep

	# that was the fourth digit
	lw $t9, 8($fp)
	sll $t8, $s3, 2
	addu $t9, $t9, $t8
	sw $s4, 0($t9)
	addiu $s3, $s3, 1
	addiu $s4, $0, 0
	addiu $s5, $0, 0
	j LoadRead

LoadBoardChar:
	addiu $t9, $0, 32
	beq $s2, $t9, LoadStep	# no card here
	andi $t9, $s5, 1
	beqz $t9, LoadKeepRank
	lw $a0, 0($fp)
	srl $a1, $s5, 1		# two characters to a column
	jal column_at
	addu $a0, $v0, $0
	sll $a1, $s2, 8
	addiu $a1, $a1, 83	# S
	sll $a1, $a1, 8
	addu $a1, $a1, $s4
	jal append_card
	j LoadStep

LoadKeepRank:
	addu $s4, $s2, $0
LoadStep:
	addiu $s5, $s5, 1
	j LoadRead

LoadFinished:
	addu $a0, $s7, $0
	addiu $v0, $0, 16
	syscall
	addiu $v0, $0, 1
	addu $v1, $s3, $0
	j LoadExit

LoadMissing:
	addiu $v0, $0, -1
	addiu $v1, $0, -1
	j LoadExit

LoadExit:
	# put everything back
	addiu $sp, $sp, 16
	lw $s2, 0($sp)
	addiu $sp, $sp, 4
	lw $s3, 0($sp)
	addiu $sp, $sp, 4
	lw $s4, 0($sp)
	addiu $sp, $sp, 4
	lw $s5, 0($sp)
	addiu $sp, $sp, 4
	lw $s6, 0($sp)
	addiu $sp, $sp, 4
	lw $s7, 0($sp)
	addiu $sp, $sp, 4
	lw $fp, 0($sp)
	addiu $sp, $sp, 4
	lw $ra, 0($sp)
	addiu $sp, $sp, 4
	jr $ra

#---------------------------------------------------------------
# simulate_game(filename, board, deck, moves)
# The game is won when all the sizes add up to nothing.
#---------------------------------------------------------------
simulate_game:
	# save registers
	addiu $sp, $sp, -4
	sw $ra, 0($sp)
	addiu $sp, $sp, -4
	sw $fp, 0($sp)
	addiu $sp, $sp, -4
	sw $s7, 0($sp)
	addiu $sp, $sp, -4
	sw $s6, 0($sp)
	addiu $sp, $sp, -4
	sw $s5, 0($sp)
	addiu $sp, $sp, -4
	sw $s4, 0($sp)
	addiu $sp, $sp, -4
	sw $s3, 0($sp)
	addiu $sp, $sp, -16	# four words of scratch space
	addu $fp, $sp, $0
	sw $a1, 0($fp)		# board
	sw $a2, 4($fp)		# deck
	sw $a3, 8($fp)		# moves

	jal load_game
	bltz $v0, PlayMissing
	lw $s7, 8($fp)		# next move
	addu $s6, $v1, $0	# moves left
	addiu $s5, $0, 0	# good moves

PlayCount:
	# add up the cards that are left
	lw $t9, 4($fp)
	lw $s4, 0($t9)
	addiu $s3, $0, 8
PlayCountColumn:
	lw $a0, 0($fp)
	addu $a1, $s3, $0
	jal column_at
	lw $t9, 0($v0)
	addu $s4, $s4, $t9
	addiu $s3, $s3, -1
	bgez $s3, PlayCountColumn
	beqz $s4, PlayWon

PlayNext:
	beqz $s6, PlayLost
	lw $a0, 0($fp)
	lw $a1, 4($fp)
	lw $a2, 0($s7)
	jal move_card
	addiu $s7, $s7, 4
	addiu $s6, $s6, -1
	bltz $v0, PlayNext	# nothing changed, no need to count again
	addiu $s5, $s5, 1
	j PlayCount

PlayWon:
	addu $v0, $s5, $0
	addiu $v1, $0, 1
	j PlayExit

PlayLost:
	addu $v0, $s5, $0
	addiu $v1, $0, -2
	j PlayExit

PlayMissing:
	addiu $v0, $0, -1
	addiu $v1, $0, -1
	j PlayExit

PlayExit:
	# put everything back
	addiu $sp, $sp, 16
	lw $s3, 0($sp)
	addiu $sp, $sp, 4
	lw $s4, 0($sp)
	addiu $sp, $sp, 4
	lw $s5, 0($sp)
	addiu $sp, $sp, 4
	lw $s6, 0($sp)
	addiu $sp, $sp, 4
	lw $s7, 0($sp)
	addiu $sp, $sp, 4
	lw $fp, 0($sp)
	addiu $sp, $sp, 4
	lw $ra, 0($sp)
	addiu $sp, $sp, 4
	jr $ra

#---------------------------------------------------------------
# column_at(board, n) gives back board[n]
#---------------------------------------------------------------
column_at:
	sll $v0, $a1, 2
	addu $v0, $v0, $a0
	lw $v0, 0($v0)
	jr $ra

#---------------------------------------------------------------
# node_at(list, n) gives back the address of node n
#---------------------------------------------------------------
node_at:
	lw $v0, 4($a0)
NodeHop:
	beqz $a1, NodeFound
	lw $v0, 4($v0)
	addiu $a1, $a1, -1
	j NodeHop
NodeFound:
	jr $ra
