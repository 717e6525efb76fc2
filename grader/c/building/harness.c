/* Tells the grader what stdout cannot: what staff's own code printed, whether a driver reached its end, and so on.
 * Each frame starts with GRADER_KEY, which a student's code is never given. harness.py reads them. */

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

static void tell(char kind, const char *text, size_t length)
{
    int saved_errno = errno;
    char head[64];
    struct iovec frame[2] = {{head, 0}, {(void *)text, length}};
    frame[0].iov_len = snprintf(head, sizeof head, GRADER_KEY "%c%zu\n", kind, length);
    writev(GRADER_DESCRIPTOR, frame, 2);
    errno = saved_errno;
}

/* Staff's code is compiled to call these in place of the library's own. */

size_t grader_fwrite(const void *data, size_t size, size_t count, FILE *stream)
{
    if (stream == stdout || stream == stderr) {
        tell(stream == stdout ? 'o' : 'r', data, size * count);
    }
    return fwrite(data, size, count, stream);
}

int grader_vfprintf(FILE *stream, const char *format, va_list values)
{
    va_list again;
    va_copy(again, values);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length > 0) {
        char text[length + 1];
        vsnprintf(text, sizeof text, format, values);
        grader_fwrite(text, 1, length, stream);
    }
    return length;
}

int grader_fprintf(FILE *stream, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int length = grader_vfprintf(stream, format, values);
    va_end(values);
    return length;
}

int grader_printf(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int length = grader_vfprintf(stdout, format, values);
    va_end(values);
    return length;
}

int grader_vprintf(const char *format, va_list values) { return grader_vfprintf(stdout, format, values); }

int grader_fputc(int character, FILE *stream)
{
    unsigned char byte = character;
    return grader_fwrite(&byte, 1, 1, stream) ? byte : EOF;
}

int grader_putc(int character, FILE *stream) { return grader_fputc(character, stream); }
int grader_putchar(int character) { return grader_fputc(character, stdout); }
int grader_fputs(const char *text, FILE *stream) { return grader_fprintf(stream, "%s", text); }
int grader_puts(const char *text) { return grader_printf("%s\n", text); }

void grader_exit(int status)
{
    tell('e', "", 0);
    exit(status);
}

/* A driver is compiled to call these around each of its functions. */

int main(int count, char **arguments);
static int mains_running;

void __cyg_profile_func_enter(void *function, void *caller) { mains_running += function == (void *)main; }

void __cyg_profile_func_exit(void *function, void *caller)
{
    if (function == (void *)main && !--mains_running) {
        tell('e', "", 0);
    }
}

/* What stands in for a function that the student has not written. */
void grader_missing(const char *name)
{
    tell('m', name, strlen(name));
    _exit(1);
}

/* Whether one of Unity's tests is to be run. GRADER_SKIPPED has a line end on each side of every name. */
int grader_begins(const char *name)
{
    char line[strlen(name) + 3];
    const char *skipped = getenv("GRADER_SKIPPED");
    snprintf(line, sizeof line, "\n%s\n", name);
    if (skipped && strstr(skipped, line)) {
        return 0;
    }
    tell('t', name, strlen(name));
    return 1;
}

/* Where an allocation is to fail, the student's code is compiled to call these. */

static int is_to_fail(void)
{
    static long made;
    const char *written = getenv("GRADER_FAILING_ALLOCATION");
    long failing = written ? atol(written) : 0;
    if (++made <= failing) {
        tell('a', "", 0);
    }
    if (made == failing) {
        errno = ENOMEM;
    }
    return made == failing;
}

void *grader_malloc(size_t size) { return is_to_fail() ? NULL : malloc(size); }
void *grader_calloc(size_t count, size_t size) { return is_to_fail() ? NULL : calloc(count, size); }
void *grader_realloc(void *block, size_t size) { return size && is_to_fail() ? NULL : realloc(block, size); }
char *grader_strdup(const char *text) { return is_to_fail() ? NULL : strdup(text); }
char *grader_strndup(const char *text, size_t most) { return is_to_fail() ? NULL : strndup(text, most); }
