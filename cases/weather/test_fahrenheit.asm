.macro show(%celsius)
    li $a0, %celsius
    jal to_fahrenheit
    move $a0, $v0
    li $v0, 1
    syscall
    li $a0, '\n'
    li $v0, 11
    syscall
.end_macro

main:
    show(100)
    show(-7)
    li $v0, 10
    syscall

.include "weather.asm"
