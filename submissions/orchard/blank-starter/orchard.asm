# Orchard: the starter. The program starts at the first instruction.

.text

# harvest UNIT
harvest:
    li $v0, 10
    syscall

# int tidy_label(char label[])
tidy_label:
    jr $ra

# int, int best_column(short yields[][], int rows, int columns)
best_column:
    jr $ra

# int, int count_ripe(Branch* branch, int least)
count_ripe:
    jr $ra

# int water_plot(unsigned char soil[][], int rows, int columns, int row, int column, int amount)
water_plot:
    jr $ra
