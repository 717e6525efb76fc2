# A made-up student. He stops at the first dry day, and has not handed in weather.asm.
.data
total: .asciiz "Total: "

.text
more:
    li $v0, 5
    syscall
    blez $v0, stop
    add $t5, $t5, $v0
    b more
stop:
    la $a0, total
    li $v0, 4
    syscall
    add $a0, $t5, $zero
    li $v0, 1
    syscall
