# A made-up sample. It is right, and finds the wall in another way.
# Moth: put out the three lamps, and keep away from the bat.
# Keys: w, a, s and d fly, and q quits.
#
# Unit width in pixels: 16
# Unit height in pixels: 16
# Display width in pixels: 256
# Display height in pixels: 256
# Base address for display: 0x10008000 ($gp)

.eqv KEYBOARD 0xffff0000
.eqv LAST 15            # the wall's row and column
.eqv BAT_ROW 8
.eqv BLUE 0x0000ff
.eqv YELLOW 0xffff00
.eqv WHITE 0xffffff
.eqv RED 0xff0000

.data
lamps:  .word 5, 3, 12, 5, 4, 12     # x and y of each. An x of 0 is out
lamps_end:
caught: .asciiz "Caught!\n"
won:    .asciiz "You win!\n"
score:  .asciiz "Lamps: "

.text
main:   li $s0, 2               # the moth's x
        li $s1, 2               # and y
        li $s2, 1               # the bat's x
        li $s3, 1               # and direction
        li $s4, 0               # lamps put out
frame:  jal steer
        jal move_bat
        jal visit_lamps
        jal draw
        la $a0, won
        beq $s4, 3, announce
        bne $s1, BAT_ROW, pause
        la $a0, caught
        beq $s0, $s2, announce
pause:  li $a0, 100
        li $v0, 32
        syscall
        j frame

announce:
        li $v0, 4
        syscall
quit:   la $a0, score
        li $v0, 4
        syscall
        move $a0, $s4
        li $v0, 1
        syscall
        li $a0, '\n'
        li $v0, 11
        syscall
        li $v0, 10
        syscall

# Takes at most one key.
steer:  li $t0, KEYBOARD
        lw $t1, 0($t0)
        beqz $t1, steered
        lw $t1, 4($t0)
        beq $t1, 'q', quit
        seq $t2, $t1, 'd'
        seq $t3, $t1, 'a'
        add $t2, $s0, $t2
        sub $t2, $t2, $t3       # the new x
        seq $t4, $t1, 's'
        seq $t3, $t1, 'w'
        add $t4, $s1, $t4
        sub $t4, $t4, $t3       # the new y
        beqz $t2, steered
        beqz $t4, steered
        beq $t2, LAST, steered
        beq $t4, LAST, steered
        move $s0, $t2
        move $s1, $t4
steered:
        jr $ra

move_bat:
        add $s2, $s2, $s3
        beq $s2, 1, turn
        bne $s2, 14, moved
turn:   neg $s3, $s3
moved:  jr $ra

visit_lamps:
        la $t0, lamps
        la $t1, lamps_end
visit:  lw $t2, 0($t0)
        lw $t3, 4($t0)
        bne $t2, $s0, visited
        bne $t3, $s1, visited
        sw $zero, 0($t0)
        sll $a0, $s4, 2         # each lamp sounds four semitones higher
        addi $a0, $a0, 60
        li $a1, 200
        li $a2, 0
        li $a3, 100
        li $v0, 31
        syscall
        addi $s4, $s4, 1
visited:
        addi $t0, $t0, 8
        bne $t0, $t1, visit
        jr $ra

draw:   addi $sp, $sp, -4
        sw $ra, 0($sp)
        li $a1, 0
row:    li $a0, 0
pixel:  li $a2, BLUE
        rem $t3, $a0, LAST
        rem $t4, $a1, LAST
        mul $t3, $t3, $t4
        beqz $t3, paint
        li $a2, 0
paint:  jal plot
        addi $a0, $a0, 1
        ble $a0, LAST, pixel
        addi $a1, $a1, 1
        ble $a1, LAST, row

        la $t1, lamps
        la $t2, lamps_end
        li $a2, YELLOW
lamp:   lw $a0, 0($t1)
        lw $a1, 4($t1)
        beqz $a0, lamp_done
        jal plot
lamp_done:
        addi $t1, $t1, 8
        bne $t1, $t2, lamp

        move $a0, $s0
        move $a1, $s1
        li $a2, WHITE
        jal plot
        move $a0, $s2
        li $a1, BAT_ROW
        li $a2, RED
        jal plot
        lw $ra, 0($sp)
        addi $sp, $sp, 4
        jr $ra

# Gives the pixel at x $a0, y $a1 the colour $a2. It changes only $t0.
plot:   sll $t0, $a1, 4
        add $t0, $t0, $a0
        sll $t0, $t0, 2
        add $t0, $t0, $gp
        sw $a2, 0($t0)
        jr $ra
