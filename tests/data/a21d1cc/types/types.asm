main:
    move $s0, $a0
    li $v0, 1
    syscall
    li $a0, ' '
    li $v0, 11
    syscall
    sll $s0, $s0, 2
    addu $s0, $s0, $sp
    lw $a0, 0($s0)
    li $v0, 4
    syscall
    li $a0, '\n'
    li $v0, 11
    syscall
    li $v0, 10
    syscall

narrow:
    lb $t0, 0($a0)
    lh $t1, 2($a0)
    lbu $t2, 4($a0)
    addu $t1, $t1, $t0
    addu $t1, $t1, $t2
    sw $t1, 8($a0)
    negu $t0, $t0
    sra $t0, $t0, 1
    sb $t0, 0($a0)
    jr $ra

duplicate:
    move $a1, $a0
    li $a0, 6
    li $v0, 9
    syscall
    move $a0, $v0
    j copy_text

copy_text:
    move $v0, $a0
copy_next:
    lbu $t0, 0($a1)
    sb $t0, 0($a0)
    addiu $a0, $a0, 1
    addiu $a1, $a1, 1
    bnez $t0, copy_next
    jr $ra  # copied

find:
    move $v0, $a0
    lbu $t0, 0($a0)
    addiu $a0, $a0, 1
    beq $t0, $a1, found
    bnez $t0, find
    li $v0, 0
found:
    jr $ra

scale:
    mtc1 $zero, $f0
scale_next:
    lwc1 $f2, 0($a0)
    mul.s $f2, $f2, $f12
    swc1 $f2, 0($a0)
    add.s $f0, $f0, $f2
    addiu $a0, $a0, 4
    addiu $a1, $a1, -1
    bnez $a1, scale_next
    jr $ra

halve:
    li $t0, 2
    mtc1 $t0, $f2
    cvt.d.w $f2, $f2
    div.d $f0, $f12, $f2
    jr $ra

corner:
    lw $v0, 8($a0)
    jr $ra

reverse:
    li $v0, 0
reverse_next:
    beqz $a0, reversed
    lw $t0, 4($a0)
    sw $v0, 4($a0)
    move $v0, $a0
    move $a0, $t0
    j reverse_next
reversed:
    jr $ra

insert:
    sw $a0, -4($sp)
    li $a0, 12
    li $v0, 9
    syscall
    sw $a1, 0($v0)
    addiu $t0, $sp, -4
insert_next:
    lw $t1, 0($t0)
    beqz $t1, insert_here
    lw $t2, 0($t1)
    addiu $t0, $t1, 4
    blt $a1, $t2, insert_next
    addiu $t0, $t1, 8
    j insert_next
insert_here:
    sw $v0, 0($t0)
    lw $v0, -4($sp)
    jr $ra

leftmost:
    move $v0, $a0
    beqz $a0, leftmost_done
    lw $a0, 4($v0)
    bnez $a0, leftmost
leftmost_done:
    jr $ra

fifth:
    lw $v0, 16($sp)
    sw $a0, 0($sp)
    sw $zero, 16($sp)
    jr $ra

peek:
    li $v0, -1
    beqz $a0, peeked
    lw $v0, 0($a0)
peeked:
    jr $ra

save:
    move $t0, $a1
    li $a1, 1
    li $v0, 13
    syscall
    move $a0, $v0
    move $a1, $t0
    li $a2, 3
    li $v0, 15
    syscall
    jr $ra

swap:
    lw $v0, 4($a0)
    lw $t5, 8($a0)
    sw $t5, 4($a0)
    sw $v0, 8($a0)
    jr $ra  # swapped

split:
    lw $v0, 4($a0)
    sw $zero, 4($a0)
    jr $ra

first_byte:
    move $t6, $a1
    li $a1, 0
    li $v0, 13
    syscall
    move $a0, $v0
    addiu $a1, $sp, -4
    li $a2, 1
    li $v0, 14
    syscall
    lbu $v0, -4($sp)
    jr $ra
