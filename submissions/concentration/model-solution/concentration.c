/* Concentration: the model solution. */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define BOARD_SIZE 20

struct Card {
    const char *text;
    int isMatched;
};

const char *const TEXTS[BOARD_SIZE / 2] = {
    "otter", "heron", "badger", "lynx", "newt", "wren", "stoat", "hare", "toad", "owl"
};

struct Card *cards;
int isFinished = 0;

/* Dealing pairs and then shuffling gives each text exactly two cards. */
void DealCards(void)
{
    int index;
    for (index = 0; index < BOARD_SIZE; index++) {
        cards[index].text = TEXTS[index / 2];
        cards[index].isMatched = 0;
    }
    for (index = BOARD_SIZE - 1; index > 0; index--) {
        int other = rand() % (index + 1);
        struct Card held = cards[index];
        cards[index] = cards[other];
        cards[other] = held;
    }
}

void Initialize(void)
{
    printf("Setting up the game\n");
    cards = malloc(BOARD_SIZE * sizeof *cards);
    if (cards == NULL) {
        fprintf(stderr, "There is no memory for the cards.\n");
        exit(EXIT_FAILURE);
    }
    srand((unsigned)time(NULL));
    DealCards();
}

void TearDown(void)
{
    printf("Destroying the game\n");
    free(cards);
}

/* The end of the input counts as 0, or the prompt would repeat for ever. */
int PickCard(int taken)
{
    for (;;) {
        int number = 0;
        printf("Pick a card, or 0 to quit: ");
        if (scanf("%d", &number) == 0) {
            scanf("%*s");
        } else if (number == 0) {
            return 0;
        } else if (number >= 1 && number <= BOARD_SIZE && number != taken && !cards[number - 1].isMatched) {
            return number;
        }
        printf("That card is not available.\n");
    }
}

void AcceptInput(int *first, int *second)
{
    *first = PickCard(0);
    *second = *first == 0 ? 0 : PickCard(*first);
    isFinished = *second == 0;
}

/* Returns whether the game is over. */
int UpdateWorld(int first, int second)
{
    int index, remaining = 0;
    if (!isFinished && cards[first - 1].text == cards[second - 1].text) {
        cards[first - 1].isMatched = cards[second - 1].isMatched = 1;
    }
    for (index = 0; index < BOARD_SIZE; index++) {
        remaining += !cards[index].isMatched;
    }
    return remaining == 0;
}

void DisplayWorld(int first, int second, int isOver)
{
    int index;
    char answer = 'n';
    if (isFinished) {
        return;
    }
    printf("%s and %s. Cards left:", cards[first - 1].text, cards[second - 1].text);
    for (index = 0; index < BOARD_SIZE; index++) {
        if (!cards[index].isMatched) {
            printf(" %d", index + 1);
        }
    }
    printf(isOver ? " none. Play another? (y/n) " : "\n");
    if (isOver) {
        isFinished = scanf(" %c", &answer) != 1 || answer != 'y';
    }
}

int main(void)
{
    int first, second, isOver;
    Initialize();
    while (!isFinished) {
        AcceptInput(&first, &second);
        isOver = UpdateWorld(first, second);
        DisplayWorld(first, second, isOver);
        if (isOver) {
            DealCards();
        }
    }
    TearDown();
    return 0;
}
