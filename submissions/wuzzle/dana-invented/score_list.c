#include "score_list.h"

struct score *find_letter(struct score_list *list, int letter)
{
    int i;
    for (i = 0; i < list->num_scores; i++) {
        if (list->scores[i].letter == letter) {
            return &list->scores[i];
        }
    }
    return NULL;
}

static BOOLEAN parse_line(char *line, struct score *entry)
{
    char *first = strtok(line, ",\n");
    if (first == NULL || strlen(first) != 1 || !isupper(*first)) {
        return FALSE;
    }
    entry->letter = *first;
    return to_int(strtok(NULL, ",\n"), &entry->score)
           && to_int(strtok(NULL, ",\n"), &entry->count)
           && entry->count > 0 && strtok(NULL, ",\n") == NULL;
}

struct score_list *load_scores(const char *filename)
{
    char line[LINELEN + EXTRACHARS];
    struct score entry;
    struct score_list *list;
    FILE *fp = fopen(filename, "r");
    if (fp == NULL) {
        perror(filename);
        return NULL;
    }
    list = malloc(sizeof(struct score_list));
    list->num_scores = 0;
    list->total_count = 0;
    while (fgets(line, sizeof line, fp) && parse_line(line, &entry)
           && !find_letter(list, entry.letter)) {
        list->scores[list->num_scores++] = entry;
        list->total_count += entry.count;
    }
    fclose(fp);
    if (list->num_scores != NUM_SCORES) {
        fprintf(stderr, "Bad scores file.\n");
        free(list);
        return NULL;
    }
    return list;
}

void deal_letters(struct score_list *full, struct score_list *hand)
{
    while (hand->total_count < HAND_MAX && full->total_count > 0) {
        struct score *from = &full->scores[rand() % NUM_SCORES];
        struct score *to = find_letter(hand, from->letter);
        if (from->count == 0) {
            continue;
        }
        if (to == NULL) {
            to = &hand->scores[hand->num_scores++];
            *to = *from;
            to->count = 0;
        }
        to->count++;
        hand->total_count++;
        from->count--;
        full->total_count--;
    }
}
