clamp:
    beqz $a1, clamp_done
    lw $t0, 0($a0)
    ble $t0, $a2, clamp_next
    sw $zero, 0($a0)
clamp_next:
    addiu $a0, $a0, 4
    addiu $a1, $a1, -1
    j clamp
clamp_done:
    jr $ra

label_point:
    li $t0, 1
    sw $t0, 0($a0)
    lbu $v0, 0($a1)
    li $t1, -1
count:
    lbu $t0, 0($a1)
    addiu $a1, $a1, 1
    addiu $t1, $t1, 1
    bnez $t0, count
    sw $t1, 4($a0)
    jr $ra
