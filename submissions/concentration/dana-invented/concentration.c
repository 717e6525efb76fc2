/* Dana Invented (a made-up student) */

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define SIZE 24

typedef struct {
    char *text;
    bool chosen;
} Card;

char *colors[SIZE / 2] = {
    "red", "green", "blue", "pink", "teal", "gold", "gray", "black", "white", "plum", "lime", "navy"
};
Card *deck;
int pick1, pick2, score;
bool flag, matched, gameOver;

void assignCards()
{
    for (int i = 0; i < SIZE; i++) {
        deck[i].text = NULL;
        deck[i].chosen = false;
    }
    for (int i = 0; i < SIZE; i++) {
        int place = rand() % SIZE;
        while (deck[place].text != NULL) {
            place = rand() % SIZE;
        }
        deck[place].text = colors[i / 2];
    }
}

void initialization()
{
    puts("Setting up the game");
    deck = (Card *)malloc(sizeof(Card) * SIZE);
    score = 0;
    gameOver = false;
    assignCards();
}

void tearDown()
{
    puts("Destroying the game");
    free(deck);
}

void acceptInput()
{
    while (true) {
        printf("Enter two cards from 1 to %d, or 0 0 to quit:\n", SIZE);
        scanf("%d %d", &pick1, &pick2);
        if (pick1 == 0 || pick2 == 0) {
            flag = true;
            return;
        }
        if (pick1 < 1 || pick1 > SIZE || pick2 < 1 || pick2 > SIZE) {
            puts("Out of range, try again.");
        } else if (pick1 == pick2 || deck[pick1 - 1].chosen || deck[pick2 - 1].chosen) {
            puts("You cannot pick that, try again.");
        } else {
            return;
        }
    }
}

void updateWorld(int a, int b)
{
    if (flag) {
        return;
    }
    matched = strcmp(deck[a - 1].text, deck[b - 1].text) == 0;
    if (matched) {
        deck[a - 1].chosen = deck[b - 1].chosen = true;
        score++;
    }
    gameOver = score == SIZE / 2;
}

void displayWorld()
{
    int again;
    if (flag) {
        return;
    }
    printf(matched ? "A match!\n" : "No match.\n");
    for (int i = 0; i < SIZE; i++) {
        deck[i].chosen ? printf("[  ]") : printf("[%2d]", i + 1);
    }
    printf("\nScore: %d\n", score);
    if (gameOver) {
        printf("You found them all! Enter 1 to play again or 2 to stop: ");
        scanf("%d", &again);
        flag = again != 1;
        if (!flag) {
            initialization();
        }
    }
}

int main()
{
    int choice = 0;
    srand(time(NULL));
    while (choice != 2) {
        printf("CONCENTRATION\n1) Rules\n2) Start a game\n3) Exit\nYour choice: ");
        scanf("%d", &choice);
        if (choice == 1) {
            puts("Find the pairs.");
        } else if (choice == 3) {
            return 0;
        }
    }
    initialization();
    while (!flag) {
        acceptInput();
        updateWorld(pick1, pick2);
        displayWorld();
    }
    tearDown();
    return 0;
}
