# A made-up student. Her prompt is her own, which is allowed.
.data
prompt: .asciiz "How much rain fell, or -1 to stop:\n"
label: .asciiz "Total: "

.text
    li $s0, 0
    li $v0, 0
ask:
    add $s0, $s0, $v0
    li $v0, 4
    la $a0, prompt
    syscall
    li $v0, 5
    syscall
    bgez $v0, ask
    li $v0, 4
    la $a0, label
    syscall
    li $v0, 1
    move $a0, $s0
    syscall
    li $v0, 10
    syscall
