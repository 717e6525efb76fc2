# A made-up student. Her count_above also counts a reading that equals the limit.
.data
unit: .asciiz " F"
.align 2
readings: .space 28

.text
count_above:
    la $t0, readings
    addiu $t2, $t0, 28
    move $v0, $zero
loop:
    lw $t1, ($t0)
    sge $t1, $t1, $a0
    add $v0, $v0, $t1
    addiu $t0, $t0, 4
    bne $t0, $t2, loop
    jr $ra

to_fahrenheit:
    sll $t0, $a0, 3
    add $t0, $t0, $a0
    li $t1, 5
    div $t0, $t1
    mflo $t0
    addi $v0, $t0, 32
    jr $ra
