/* Linked into every program, so that each run of a case is the same, and sleeping takes no time.
 * They are weak, so a student's own function of the same name is the one that is used. */

#include <stdio.h>

#define WEAK __attribute__((weak))

/* As at a terminal, a crash loses nothing that was printed, and no input is taken before it is needed. */
__attribute__((constructor)) static void unbuffer(void)
{
    setvbuf(stdin, NULL, _IONBF, 0);
    setvbuf(stdout, NULL, _IONBF, 0);
}

/* It moves on at each call, so that a loop which waits for another second, or another seed, ends. */
WEAK long time(long *result)
{
    static long now = 1600000000L;
    now++;
    if (result) {
        *result = now;
    }
    return now;
}

/* A hundredth of a second passes at each call, so that a busy wait is short. */
WEAK long clock(void)
{
    static long microseconds;
    return microseconds += 10000;
}

WEAK unsigned sleep(unsigned seconds)
{
    (void)seconds;
    return 0;
}

WEAK int usleep(unsigned microseconds)
{
    (void)microseconds;
    return 0;
}

WEAK int nanosleep(const void *wanted, void *remaining)
{
    (void)wanted;
    (void)remaining;
    return 0;
}
