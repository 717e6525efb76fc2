# Made-up bugs, written by a model for measuring. The first edit of a bug is where its fix belongs.
format: 1
files:
  - solution: first.asm
    bugs:
      - id: first-deck-first-card
        kind: decimal constant meant as hexadecimal
        edits:
          - old: |2
                  li $s2, 0x645330            # zero of spades, face down
            new: |2
                  li $s2, 645330              # zero of spades, face down
      - id: first-start-down-count
        kind: loop bound off by one
        edits:
          - old: |2
                  bge $s2, 35, start_down_done
            new: |2
                  bgt $s2, 35, start_down_done
      - id: first-clear-face-down
        kind: check left out
        edits:
          - old: |2
                  li $t0, 2
                  bne $v0, $t0, clear_minus_3 # has to be face up
                  andi $t1, $v1, 0xFF
            new: |2
                  andi $t1, $v1, 0xFF
      - id: first-load-moves-pointer
        kind: pointer not advanced
        edits:
          - old: |2
                  addi $s3, $s3, 4
                  addi $s4, $s4, 1
            new: |2
                  addi $s4, $s4, 1
  - solution: first.asm
    bugs:
      - id: first-append-first-result
        kind: result not set on one path
        edits:
          - old: |2
                  li $v0, 1
                  j append_done
            new: |2
                  j append_done
      - id: first-move-no-clear
        kind: helper not called or given a wrong value
        edits:
          - old: |2
                  # did that finish a straight?
                  move $a0, $s0
                  move $a1, $s4
                  jal clear_full_straight
                  j move_success
            new: |2
                  j move_success
      - id: first-load-gap-label
        kind: branch to the wrong label
        edits:
          - old: |2
                  beq $s5, 32, load_next_column
            new: |2
                  beq $s5, 32, load_board_loop
  - solution: first.asm
    bugs:
      - id: first-check-deck-pointer
        kind: pointer compared in place of a size
        edits:
          - old: |2
                  lw $t0, 0($s1)
                  beq $t0, 0, ret_minus_2
            new: |2
                  beq $s1, 0, ret_minus_2
      - id: first-move-donor-next
        kind: next, head or size not stored
        edits:
          - old: |2
                  sw $zero, 4($t0)
                  li $t2, 'u'
            new: |2
                  li $t2, 'u'
      - id: first-load-deck-word
        kind: wrong load width
        edits:
          - old: |2
                  lbu $s5, 0($sp)             # rank
            new: |2
                  lw $s5, 0($sp)              # rank
  - solution: second.asm
    bugs:
      - id: second-append-hop
        kind: pointer not advanced
        edits:
          - old: |2
              	lw $t7, 4($t7)
              	addiu $t8, $t8, -1
            new: |2
              	lw $t6, 4($t7)
              	addiu $t8, $t8, -1
      - id: second-start-flip
        kind: decimal constant meant as hexadecimal
        edits:
          - old: |2
              	addiu $t9, $0, 0x11	# distance from d to u
            new: |2
              	addiu $t9, $0, 11	# distance from d to u
      - id: second-move-clear-donor
        kind: helper not called or given a wrong value
        edits:
          - old: |2
              	lbu $a1, 10($fp)
              	jal clear_full_straight
            new: |2
              	lbu $a1, 8($fp)
              	jal clear_full_straight
      - id: second-sim-deck-pointer
        kind: pointer compared in place of a size
        edits:
          - old: |2
              	lw $s4, 0($t9)
            new: |2
              	addu $s4, $t9, $0
  - solution: second.asm
    bugs:
      - id: second-get-negative
        kind: check left out
        edits:
          - old: |2
              	slt $t9, $a1, $0
              	bnez $t9, GetNegative
              	lw $t8, 0($a0)
            new: |2
              	lw $t8, 0($a0)
          - old: |2
              GetNegative:
              	addiu $v0, $0, -1
              	addiu $v1, $0, -1
              	jr $ra

              GetTooBig:
            new: |2
              GetTooBig:
      - id: second-deal-head
        kind: next, head or size not stored
        edits:
          - old: |2
              	sw $s5, 4($t9)
              	lw $t8, 0($t9)
            new: |2
              	lw $t8, 0($t9)
      - id: second-move-row-word
        kind: wrong load width
        edits:
          - old: |2
              	lbu $s5, 9($fp)		# row
            new: |2
              	lw $s5, 8($fp)		# row
              	srl $s5, $s5, 8
  - solution: second.asm
    bugs:
      - id: second-deck-count
        kind: loop bound off by one
        edits:
          - old: |2
              	slti $t9, $s6, 80
            new: |2
              	slti $t9, $s6, 79
      - id: second-check-run-label
        kind: branch to the wrong label
        edits:
          - old: |2
              	bne $t8, $t6, BrokenRun
            new: |2
              	bne $t8, $t6, DoesNotFit
      - id: second-move-refused-result
        kind: result not set on one path
        edits:
          - old: |2
              	addiu $v0, $0, -1
              	j MoveExit
            new: |2
              	j MoveExit
