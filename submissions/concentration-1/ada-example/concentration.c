/* Ada Example (a made-up student) */

#include <stdio.h>

#define BOARD_SIZE 20

int isFinished = 0;
int score = 0;

void Initialization(void)
{
    printf("Setting up the game\n");
}

void Teardown(void)
{
    printf("Destroying the game\n");
}

/* The end of the input counts as 0, or the prompt would repeat for ever. */
int ReadCard(const char *prompt, int taken)
{
    for (;;) {
        int card = 0;
        printf("%s (1 to %d, or 0 to quit): ", prompt, BOARD_SIZE);
        if (scanf("%d", &card) == 0) {
            scanf("%*s");
            printf("That is not a number.\n");
        } else if (card < 0 || card > BOARD_SIZE) {
            printf("There is no such card.\n");
        } else if (card != 0 && card == taken) {
            printf("You have just picked that card.\n");
        } else {
            return card;
        }
    }
}

void AcceptInput(int *first, int *second)
{
    *first = ReadCard("First card", 0);
    *second = *first == 0 ? 0 : ReadCard("Second card", *first);
    isFinished = *second == 0;
}

int UpdateWorld(int first, int second)
{
    int isMatch = !isFinished && (first == 2 * second || second == 2 * first);
    score += isMatch;
    printf("Updating...\n");
    return isMatch;
}

void DisplayWorld(int isMatch)
{
    if (!isFinished) {
        printf(isMatch ? "A match! " : "No match. ");
    }
    printf("Score: %d\n", score);
}

int main(void)
{
    int first, second;
    Initialization();
    while (1) {
        AcceptInput(&first, &second);
        DisplayWorld(UpdateWorld(first, second));
        if (isFinished) {
            break;
        }
    }
    Teardown();
    return 0;
}
