/* Linked into every program, so that each run of a case is the same, and sleeping takes no time.
 * They are weak, so a student's own function of the same name is the one that is used. */

#define WEAK __attribute__((weak))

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
