#include "io.h"
#include "score_list.h"

#define HIGHEST_NUMBER 10000

static int commas_in(const char *line)
{
    int commas = 0;
    for (; *line != '\0'; line++) {
        commas += *line == ',';
    }
    return commas;
}

/* Each letter has its own place, so a repeated one finds it taken. */
static BOOLEAN add_line(struct score_list *list, char *line)
{
    struct score entry;
    char *letter = commas_in(line) == 2 ? strtok(line, ",") : NULL;
    if (letter == NULL || strlen(letter) != 1 || *letter < 'A' || *letter > 'Z'
        || list->scores[*letter - 'A'].letter != 0
        || !parse_number(strtok(NULL, ","), HIGHEST_NUMBER, &entry.score)
        || !parse_number(strtok(NULL, "\r\n"), HIGHEST_NUMBER, &entry.count)) {
        return FALSE;
    }
    entry.letter = *letter;
    list->scores[*letter - 'A'] = entry;
    list->num_scores++;
    list->total_count += entry.count;
    return TRUE;
}

struct score_list *load_scores(const char *filename)
{
    char line[LINE_LENGTH + 2];
    struct score_list *list;
    BOOLEAN is_valid;
    FILE *file = fopen(filename, "r");
    if (file == NULL) {
        fprintf(stderr, "Error: cannot open %s.\n", filename);
        return NULL;
    }
    list = calloc(1, sizeof *list);
    is_valid = list != NULL;
    while (is_valid && fgets(line, sizeof line, file) != NULL) {
        is_valid = add_line(list, line);
    }
    fclose(file);
    if (!is_valid || list->num_scores != NUM_SCORES) {
        fprintf(stderr, "Error: %s is not a list of scores.\n", filename);
        free(list);
        return NULL;
    }
    return list;
}

void deal_letters(struct score_list *deck, struct score_list *hand)
{
    while (hand->total_count < HAND_SIZE && deck->total_count > 0) {
        int chosen = rand() % deck->total_count;
        struct score *entry = deck->scores;
        for (; chosen >= entry->count; entry++) {
            chosen -= entry->count;
        }
        entry->count--;
        deck->total_count--;
        hand->scores[hand->num_scores] = *entry;
        hand->scores[hand->num_scores++].count = 1;
        hand->total_count++;
    }
}
