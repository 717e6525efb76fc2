import java.util.Arrays;
import mars.mips.hardware.Memory;

/**
 * Fills MARS's whole stack with one repeated page, at no cost until it is stored to: every entry of
 * MARS's page table starts as the same array, and a page gets its own copy after its first store.
 */
final class Stack {
    private static final int PAGE_WORDS = 1024;

    private final int[][] pages;
    private final int[] pristine = new int[PAGE_WORDS];
    private final int[] shared;

    Stack(int[][] pages, int[] page) {
        this.pages = pages;
        for (int index = 0; index < page.length; index++) {
            pristine[PAGE_WORDS - 1 - index] = page[index]; // MARS counts the stack from its top
        }
        shared = pristine.clone();
        Arrays.fill(pages, shared);
    }

    void afterStore(int address) {
        int word = Memory.stackBaseAddress - (address & ~3) >>> 2;
        if (word < pages.length * PAGE_WORDS && pages[word / PAGE_WORDS] == shared) {
            pages[word / PAGE_WORDS] = shared.clone();
            shared[word % PAGE_WORDS] = pristine[word % PAGE_WORDS];
        }
    }
}
