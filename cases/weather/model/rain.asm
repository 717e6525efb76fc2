.data
question: .asciiz "Rain? "
answer: .asciiz "Total: "

.text
    li $t0, 0
next:
    la $a0, question
    li $v0, 4
    syscall
    li $v0, 5
    syscall
    bltz $v0, done
    addu $t0, $t0, $v0
    j next
done:
    la $a0, answer
    li $v0, 4
    syscall
    move $a0, $t0
    li $v0, 1
    syscall
