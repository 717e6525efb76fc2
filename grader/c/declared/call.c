/* Reads a case's values from one file, and writes what a call has left to another. tokens.py has the format.
 * It is built with the assignment's flags, so it is C89. A student may have written string.h's functions. */

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "grader-call.h"

#define GUARD_BYTES 32
#define MOST_ITEMS 1048576
#define MOST_LINKS 50000
#define UNKNOWN (-1)
#define NEVER_SET (-2)

static FILE *given, *report;
static unsigned char garbage;
static size_t guard_bytes;

/* Addresses are inverted, or a block that the student loses would not be a leak. */
static struct block {
    size_t inverted_start, bytes;
    long items;
} *blocks;
static long block_count, shared;

static struct link {
    const void *holder, *parent;
} links[MOST_LINKS];
static long link_count, links_seen;

static void *kept[256];
static long kept_count;

void grader_mark(const char *word)
{
    fprintf(report, "%s\n", word);
    fflush(report);
}

static void stop(const char *word)
{
    grader_mark(word);
    _exit(0);
}

static void stop_at_wild_pointer(int signal_number) { stop("wild"); }

void grader_begin(void)
{
    given = fopen("grader-given", "r");
    report = fopen("report", "w");
    garbage = atoi(getenv("GRADER_GARBAGE"));
    guard_bytes = grader_integer() ? GUARD_BYTES : 0;
}

void grader_returned(void)
{
    grader_mark("returned");
    signal(SIGSEGV, stop_at_wild_pointer);
    signal(SIGBUS, stop_at_wild_pointer);
}

/* Making values. */

long long grader_integer(void)
{
    unsigned long number = 0;
    fscanf(given, "%lu", &number);
    return number;
}

double grader_real(void)
{
    double number = 0;
    fscanf(given, "%lf", &number);
    return number;
}

long grader_count(long room)
{
    long count = grader_integer();
    if (count > room) {
        stop("small");
    }
    return count;
}

void grader_bytes(void *start, long room)
{
    long index, count = grader_count(room);
    for (index = 0; index < count; index++) {
        ((char *)start)[index] = grader_integer();
    }
}

void grader_copy(void *to, const void *from, size_t size)
{
    while (size--) {
        ((char *)to)[size] = ((const char *)from)[size];
    }
}

static void fill(void *start, size_t size, unsigned char byte)
{
    while (size--) {
        ((volatile unsigned char *)start)[size] = byte;
    }
}

static int holds_only(const void *start, size_t size, unsigned char byte)
{
    while (size--) {
        if (((const unsigned char *)start)[size] != byte) {
            return 0;
        }
    }
    return 1;
}

void grader_clear(void *start, size_t size) { fill(start, size, 0); }
void grader_spoil(void *start, size_t size) { fill(start, size, garbage); }

void *grader_block(long items, size_t item_size)
{
    void *start;
    if (items < 0) {
        return NULL;
    }
    start = malloc(items * item_size + guard_bytes);
    fill(start, items * item_size + guard_bytes, garbage);
    if (block_count % 1024 == 0) {
        blocks = realloc(blocks, (block_count + 1024) * sizeof *blocks);
    }
    blocks[block_count].inverted_start = ~(size_t)start;
    blocks[block_count].bytes = items * item_size;
    blocks[block_count++].items = items;
    return start;
}

/* What is known of the blocks that a case gave. */

static struct block *block_holding(const void *address)
{
    long index = block_count;
    while (index--) {
        size_t offset = (size_t)address - ~blocks[index].inverted_start;
        if (!offset || offset < blocks[index].bytes) {
            return &blocks[index];
        }
    }
    return NULL;
}

long grader_room(const void *start)
{
    struct block *block = block_holding(start);
    return block && ~block->inverted_start == (size_t)start ? block->items : UNKNOWN;
}

/* A block that was freed holds the inverse of the garbage. */
int grader_is_overrun(const void *start, size_t item_size)
{
    const char *guard = (const char *)start + grader_room(start) * item_size;
    return start && !holds_only(guard, guard_bytes, garbage) && !holds_only(guard, 8, ~garbage);
}

/* Whatever the value points to is then no leak. */
void grader_keep(const void *value, size_t size)
{
    kept[kept_count] = malloc(size);
    grader_copy(kept[kept_count++], value, size);
}

/* How many pointers into those blocks have been written since it was last asked. */
long grader_shared(void)
{
    long count = shared;
    shared = 0;
    return count;
}

/* Writing values. */

long grader_put_count(long count)
{
    fprintf(report, "%ld ", count);
    return count;
}

/* Either may be UNKNOWN. */
long grader_put_length(long wanted, long room)
{
    long length = wanted < 0 || (room >= 0 && room < wanted) ? room : wanted;
    return grader_put_count(length > MOST_ITEMS ? UNKNOWN : length);
}

void grader_put_integer(long long number, const void *place, size_t size)
{
    fprintf(report, "%s%ld ", holds_only(place, size, garbage) ? "?" : "", (long)number);
}

void grader_put_real(double number, const void *place, size_t size)
{
    fprintf(report, "%s%a ", holds_only(place, size, garbage) ? "?" : "", number);
}

void grader_put_bytes(const void *start, long count)
{
    long index;
    for (index = 0; index < count; index++) {
        grader_put_count(((const unsigned char *)start)[index]);
    }
}

void grader_put_text(const void *start, long room)
{
    long length = 0, most = room < 0 ? MOST_ITEMS : room;
    if (most && holds_only(start, 1, garbage)) {
        grader_put_count(NEVER_SET);
        return;
    }
    while (length < most && ((const char *)start)[length]) {
        length++;
    }
    grader_put_bytes(start, grader_put_count(length < most ? length : UNKNOWN));
}

int grader_leads_on(const void *pointer) { return pointer && !holds_only(&pointer, sizeof pointer, garbage); }

/* Returns whether it is to be followed. */
int grader_put_pointer(const void *pointer)
{
    if (pointer && !grader_leads_on(pointer)) {
        grader_put_count(NEVER_SET);
        return 0;
    }
    shared += pointer && block_holding(pointer);
    return grader_put_count(pointer != NULL);
}

void grader_put_index(const void *pointer, const void *array, size_t item_size)
{
    size_t offset = (size_t)pointer - (size_t)array;
    int is_item = array && item_size && offset % item_size == 0 && offset / item_size <= grader_room(array);
    grader_put_count(is_item ? (long)(offset / item_size) : UNKNOWN);
}

/* Walking a list or a tree, by the addresses of its links. One walk may lie inside another. */

void grader_push(const void *holder, const void *parent)
{
    if (++links_seen > MOST_LINKS) {
        stop("endless");
    }
    links[link_count].holder = holder;
    links[link_count++].parent = parent;
}

long grader_walk(const void *holder)
{
    long floor = link_count;
    grader_push(holder, NULL);
    return floor;
}

void *grader_next(long floor, void **parent)
{
    struct link link;
    if (link_count == floor) {
        return NULL;
    }
    link = links[--link_count];
    links[link_count].holder = links[link_count].parent = NULL;
    *parent = (void *)link.parent;
    return (void *)link.holder;
}
