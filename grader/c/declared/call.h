/* What a generated driver calls. It follows a student's file, so it includes nothing and has no plain names. */

typedef __SIZE_TYPE__ grader_size;

#define GRADER_ITEMS(array) ((long)(sizeof(array) / sizeof((array)[0])))
/* The place may be const, and its type is the student's. */
#define GRADER_SET(place, value) \
    do { \
        __typeof__(place) grader_value = value; \
        grader_copy((void *)&(place), &grader_value, sizeof grader_value); \
    } while (0)

void grader_begin(void);
void grader_mark(const char *);
void grader_returned(void);

long long grader_integer(void);
double grader_real(void);
long grader_count(long);
void grader_bytes(void *, long);
void *grader_block(long, grader_size);
void grader_copy(void *, const void *, grader_size);
void grader_clear(void *, grader_size);
void grader_spoil(void *, grader_size);

long grader_room(const void *);
int grader_is_overrun(const void *, grader_size);
void grader_keep(const void *, grader_size);

long grader_put_count(long);
long grader_put_length(long, long);
void grader_put_integer(long long, const void *, grader_size);
void grader_put_real(double, const void *, grader_size);
void grader_put_text(const void *, long);
void grader_put_bytes(const void *, long);
int grader_leads_on(const void *);
int grader_put_pointer(const void *);
void grader_put_index(const void *, const void *, grader_size);
long grader_shared(void);

long grader_walk(const void *);
void grader_push(const void *, const void *);
void *grader_next(long, void **);
