# Orchard: the model solution.

.data
usage:      .asciiz "usage: harvest UNIT\n"
nothing:    .asciiz "no baskets\n"
baskets:    .asciiz "baskets: "
total:      .asciiz "\ntotal: "
heaviest:   .asciiz "\nheaviest: "

.text

# harvest UNIT
harvest:
    bne $a0, 1, harvest_usage
    lw $s0, 0($a1)              # the unit
    li $s1, 0                   # baskets
    li $s2, 0                   # total
    li $s3, 0                   # heaviest
harvest_next:
    li $v0, 5
    syscall
    beqz $v0, harvest_report
    addiu $s1, $s1, 1
    addu $s2, $s2, $v0
    ble $v0, $s3, harvest_next
    move $s3, $v0
    j harvest_next
harvest_report:
    beqz $s1, harvest_empty
    la $a0, baskets
    move $a1, $s1
    jal print_figure
    la $a0, total
    move $a1, $s2
    jal print_figure
    jal print_unit
    la $a0, heaviest
    move $a1, $s3
    jal print_figure
    jal print_unit
    li $a0, '\n'
    li $v0, 11
    syscall
    li $v0, 10
    syscall
harvest_usage:
    la $a0, usage
    li $s1, 2
    j harvest_fail
harvest_empty:
    la $a0, nothing
    li $s1, 1
harvest_fail:
    li $v0, 4
    syscall
    move $a0, $s1
    li $v0, 17
    syscall

# void print_figure(string lead, int figure)
print_figure:
    li $v0, 4
    syscall
    move $a0, $a1
    li $v0, 1
    syscall
    jr $ra

# Prints a space, then the unit in $s0.
print_unit:
    li $a0, ' '
    li $v0, 11
    syscall
    move $a0, $s0
    li $v0, 4
    syscall
    jr $ra

# int tidy_label(char label[])
tidy_label:
    move $t0, $a0               # where to read
    move $t1, $a0               # where to write
tidy_skip:
    lbu $t2, 0($t0)
    addiu $t0, $t0, 1
    beq $t2, ' ', tidy_skip
    beqz $t2, tidy_done
    beq $t1, $a0, tidy_first
    li $t3, ' '
    sb $t3, 0($t1)
    addiu $t1, $t1, 1
tidy_first:
    li $t4, 'a'                 # the letters whose case must change start here
tidy_letter:
    subu $t3, $t2, $t4
    bgeu $t3, 26, tidy_store
    xori $t2, $t2, 32
tidy_store:
    sb $t2, 0($t1)
    addiu $t1, $t1, 1
    li $t4, 'A'
    lbu $t2, 0($t0)
    beq $t2, ' ', tidy_skip
    addiu $t0, $t0, 1
    bnez $t2, tidy_letter
tidy_done:
    sb $zero, 0($t1)
    subu $v0, $t1, $a0
    jr $ra

# int, int best_column(short yields[][], int rows, int columns)
best_column:
    sll $t5, $a2, 1             # bytes in a row
    li $t0, 0                   # column
best_next:
    move $t1, $a0
    move $t2, $a1               # rows left
    li $t3, 0                   # the column's total
best_add:
    lh $t4, 0($t1)
    addu $t3, $t3, $t4
    addu $t1, $t1, $t5
    addiu $t2, $t2, -1
    bnez $t2, best_add
    beqz $t0, best_take
    ble $t3, $v1, best_step
best_take:
    move $v0, $t0
    move $v1, $t3
best_step:
    addiu $a0, $a0, 2
    addiu $t0, $t0, 1
    blt $t0, $a2, best_next
    jr $ra

# int, int count_ripe(Branch* branch, int least)
count_ripe:
    li $v0, 0
    li $v1, 0
    beqz $a0, ripe_return
    addiu $sp, $sp, -20
    sw $ra, 0($sp)
    sw $a0, 4($sp)
    sw $a1, 8($sp)
    lw $a0, 4($a0)
    jal count_ripe
    sw $v0, 12($sp)
    sw $v1, 16($sp)
    lw $a0, 4($sp)
    lw $a1, 8($sp)
    lw $a0, 8($a0)
    jal count_ripe
    lw $t0, 12($sp)
    addu $v0, $v0, $t0
    lw $t0, 16($sp)
    bge $v1, $t0, ripe_own
    move $v1, $t0
ripe_own:
    addiu $v1, $v1, 1
    lw $a0, 4($sp)
    lw $a1, 8($sp)
    lw $t0, 0($a0)
    blt $t0, $a1, ripe_done
    addiu $v0, $v0, 1
ripe_done:
    lw $ra, 0($sp)
    addiu $sp, $sp, 20
ripe_return:
    jr $ra

# int water_plot(unsigned char soil[][], int rows, int columns, int row, int column, int amount)
water_plot:
    lw $t8, 0($sp)              # column
    lw $t9, 4($sp)              # amount
    li $v0, -1
    bgeu $a3, $a1, water_done   # a negative number is huge when it is unsigned
    bgeu $t8, $a2, water_done
    li $v0, 0
    addiu $t0, $a3, -1          # the cell's row
water_row:
    addiu $t1, $t8, -1          # the cell's column
water_cell:
    bgeu $t0, $a1, water_step
    bgeu $t1, $a2, water_step
    mul $t2, $t0, $a2
    addu $t2, $t2, $t1
    addu $t2, $t2, $a0
    lbu $t3, 0($t2)
    addu $t3, $t3, $t9
    blt $t3, 255, water_store
    li $t3, 255
    addiu $v0, $v0, 1
water_store:
    sb $t3, 0($t2)
water_step:
    slt $t2, $t8, $t1
    addiu $t1, $t1, 1
    beqz $t2, water_cell
    slt $t2, $a3, $t0
    addiu $t0, $t0, 1
    beqz $t2, water_row
water_done:
    jr $ra
