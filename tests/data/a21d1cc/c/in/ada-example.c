#include <stdio.h>
int twice(int number) { return 2 * number; }
int main(int argc, char **argv) {
    int total = 0, number;
    if (argc > 1) { fprintf(stderr, "usage: %s\n", argv[0]); return 2; }
    while (scanf("%d", &number) == 1) total += number;
    printf("%d\n", total);
    return 0;
}
