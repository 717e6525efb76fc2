.data
readings: .word 12, 15, 9, 21, 18, 14, 11

.text
main:
    li $a0, 14
    jal count_above
    move $a0, $v0
    li $v0, 1
    syscall
    li $v0, 10
    syscall

# Rounds towards zero.
to_fahrenheit:
    mul $v0, $a0, 9
    div $v0, $v0, 5
    addiu $v0, $v0, 32
    jr $ra

# How many of the seven readings are above the limit in $a0.
count_above:
    li $v0, 0
    li $t0, 0
next:
    lw $t1, readings($t0)
    ble $t1, $a0, skip
    addiu $v0, $v0, 1
skip:
    addiu $t0, $t0, 4
    blt $t0, 28, next
    jr $ra
