# Made-up bugs, written by a model for measuring. The first edit of a bug is where its fix belongs.
format: 1
files:
  - solution: first.asm
    bugs:
      - id: first-init-head
        kind: next, head or size not stored
        edits:
          - old: |2
                  li $t1, 0
                  sw $t1, 4($a0)              # head is null
                  jr $ra
            new: |2
                  jr $ra
      - id: first-deal-face-up
        kind: decimal constant meant as hexadecimal
        edits:
          - old: |2
                  li $t4, 0x750000
            new: |2
                  li $t4, 750000
      - id: first-move-clear-columns
        kind: loop bound off by one
        edits:
          - old: |2
                  beq $s3, 9, move_success
            new: |2
                  beq $s3, 8, move_success
      - id: first-load-deck-init
        kind: helper not called or given a wrong value
        edits:
          - old: |2
                  move $a0, $s2
                  jal init_list

                  # ---------- line 1: the deck ----------
            new: |2
                  # ---------- line 1: the deck ----------
  - solution: first.asm
    bugs:
      - id: first-check-same-column
        kind: check left out
        edits:
          - old: |2
                  # can't move to where it already is
                  sub $t0, $s2, $s4
                  beq $t0, 0, ret_minus_5

                  # look at the card we picked
            new: |2
                  # look at the card we picked
          - old: |2
              ret_minus_5:
                  li $v0, -5
                  j done

              ret_minus_6:
            new: |2
              ret_minus_6:
      - id: first-load-missing-result
        kind: result not set on one path
        edits:
          - old: |2
                  li $v1, -1
                  j load_done
            new: |2
                  j load_done
      - id: first-sim-invalid-label
        kind: branch to the wrong label
        edits:
          - old: |2
                  beq $v0, -1, sim_next
            new: |2
                  beq $v0, -1, sim_out_of_moves
  - solution: first.asm
    bugs:
      - id: first-get-index-pointer
        kind: pointer compared in place of a size
        edits:
          - old: |2
                  bge $a1, $t0, get_bad_index
            new: |2
                  lw $t0, 4($a0)
                  bge $a1, $t0, get_bad_index
      - id: first-check-deal-columns
        kind: pointer not advanced
        edits:
          - old: |2
                  beq $t4, 0, ret_minus_2
                  addi $t2, $t2, 4
            new: |2
                  beq $t4, 0, ret_minus_2
      - id: first-load-side-word
        kind: wrong load width
        edits:
          - old: |2
                  lbu $t0, 0($sp)             # side or a space
            new: |2
                  lw $t0, 0($sp)              # side or a space
  - solution: second.asm
    bugs:
      - id: second-init-size
        kind: next, head or size not stored
        edits:
          - old: |2
              	sw $0, 0($a0)		# no cards
              	jr $ra
            new: |2
              	jr $ra
      - id: second-check-deal-word
        kind: decimal constant meant as hexadecimal
        edits:
          - old: |2
              	li $t8, 0x01000000
            new: |2
              	li $t8, 1000000
      - id: second-move-deal-no-clear
        kind: helper not called or given a wrong value
        edits:
          - old: |2
              	addiu $s7, $0, 0
              MoveDealStraights:
              	lw $a0, 0($fp)
              	addu $a1, $s7, $0
              	jal clear_full_straight
              	addiu $s7, $s7, 1
              	slti $t9, $s7, 9
              	bnez $t9, MoveDealStraights
              	addiu $v0, $0, 1
            new: |2
              	addiu $v0, $0, 1
      - id: second-sim-missing-label
        kind: branch to the wrong label
        edits:
          - old: |2
              	bltz $v0, PlayMissing
            new: |2
              	bltz $v0, PlayLost
  - solution: second.asm
    bugs:
      - id: second-clear-some-result
        kind: result not set on one path
        edits:
          - old: |2
              	addiu $v0, $0, 1
              	j StraightExit
            new: |2
              	j StraightExit
      - id: second-load-blank
        kind: check left out
        edits:
          - old: |2
              	addiu $t9, $0, 32
              	beq $s2, $t9, LoadStep	# no card here
              	andi $t9, $s5, 1
            new: |2
              	andi $t9, $s5, 1
      - id: second-sim-move-pointer
        kind: pointer not advanced
        edits:
          - old: |2
              	addiu $s7, $s7, 4
              	addiu $s6, $s6, -1
            new: |2
              	addiu $s6, $s6, -1
  - solution: second.asm
    bugs:
      - id: second-check-target-pointer
        kind: pointer compared in place of a size
        edits:
          - old: |2
              	lw $t9, 0($s6)
              	beqz $t9, GoodToEmpty
            new: |2
              	beqz $s6, GoodToEmpty
      - id: second-load-char-word
        kind: wrong load width
        edits:
          - old: |2
              	lbu $s2, 12($fp)
            new: |2
              	lw $s2, 12($fp)
      - id: second-sim-count-columns
        kind: loop bound off by one
        edits:
          - old: |2
              	bgez $s3, PlayCountColumn
            new: |2
              	bgtz $s3, PlayCountColumn
