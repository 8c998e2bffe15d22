/* Finds no-guess Minesweepers by playing every layout, straight from the definitions.
 * It shares neither code nor method with the census.
 *
 *     brute_force WIDTH HEIGHT FIRST END [mirrored]
 *
 * It tries the layouts from FIRST up to END, with a bit for each cell in reading order. For each
 * puzzle it writes four 64-bit words: the layout, the start, the depth, and whether it needs the
 * counter. With `mirrored` it plays only the least of a layout's mirror images, and writes them all.
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef uint64_t Cells;
typedef struct { Cells cells; int mines; } Clue;
typedef struct { Cells mines, zeros, shown, flagged; } Game;

#define COUNT __builtin_popcountll
#define FIRST __builtin_ctzll
#define EACH(cell, set) for (Cells rest = (set), cell; (cell = rest & -rest); rest ^= cell)

static int width, height;
static Cells grid, around[64];

static Cells touching(Cells set) {
    Cells near = 0;
    EACH(cell, set) near |= around[FIRST(cell)];
    return near;
}

static Cells mirrored(Cells set, int way) {
    Cells image = 0;
    EACH(cell, set) {
        int row = FIRST(cell) / width, column = FIRST(cell) % width;
        if (way & 1) column = width - 1 - column;
        if (way & 2) row = height - 1 - row;
        image |= (Cells)1 << (row * width + column);
    }
    return image;
}

/* Flags the mines among some cells and shows the rest. Zeros cascade. */
static void settle(Game *game, Cells cells) {
    game->flagged |= cells & game->mines;
    for (cells &= ~game->mines; cells; cells = touching(cells & game->zeros) & ~game->shown)
        game->shown |= cells;
}

static bool is_won(const Game *game) { return (game->shown | game->mines) == grid; }

/* Lists the numbers that touch a covered cell, and then the counter if it may be used. */
static int list_clues(const Game *game, bool counter, Clue *clues) {
    Cells covered = grid & ~game->shown & ~game->flagged;
    int count = 0;
    EACH(cell, game->shown & ~game->zeros) {
        Cells seen = around[FIRST(cell)] & covered;
        if (seen) clues[count++] = (Clue){seen, COUNT(seen & game->mines)};
    }
    if (counter) clues[count++] = (Clue){covered, COUNT(covered & game->mines)};
    return count;
}

/* Looks for an arrangement that satisfies the clues, with the `fixed` cells as in `mined`.
 * Returns the cells in which such an arrangement can differ from the truth, or none. */
static Cells other_way(const Clue *clues, int count, Cells fixed, Cells mined, Cells truth) {
    Cells before, choice;
    int open;
    do {
        before = fixed, choice = 0, open = 0;
        for (int i = count - 1; i >= 0; i--) {
            Cells free = clues[i].cells & ~fixed;
            int left = clues[i].mines - COUNT(clues[i].cells & mined);
            if (left < 0 || left > COUNT(free)) return 0;
            if (left == COUNT(free)) mined |= free;
            if (left == 0 || left == COUNT(free)) fixed |= free;
            else choice = free, open++;
        }
    } while (fixed != before);
    /* The mines of a last open clue can lie on any of its cells. */
    if (open <= 1) return ((mined ^ truth) & fixed) | choice;
    choice &= -choice;
    Cells found = other_way(clues, count, fixed | choice, mined | (choice & ~truth), truth);
    return found ? found : other_way(clues, count, fixed | choice, mined | (choice & truth), truth);
}

/* One of the wanted cells that has the same value in every arrangement, or none. */
static Cells proved_by(const Clue *clues, int count, Cells truth, Cells wanted) {
    Cells unsure = 0;
    for (int i = 0; i < count; i++) unsure |= clues[i].cells & wanted;
    while (unsure) {
        Cells cell = unsure & -unsure, differing = other_way(clues, count, cell, cell & ~truth, truth);
        if (!differing) return cell;
        unsure &= ~differing;
    }
    return 0;
}

static Cells proved_singly(const Clue *clues, int count) {
    Cells proved = 0;
    for (int i = 0; i < count; i++)
        if (clues[i].mines == 0 || clues[i].mines == COUNT(clues[i].cells)) proved |= clues[i].cells;
    return proved;
}

/* Whether steps of any size win. */
static bool can_win(Game game, bool counter) {
    while (!is_won(&game)) {
        Clue clues[64];
        int count = list_clues(&game, counter, clues);
        Cells proved = proved_singly(clues, count);
        if (!proved) proved = proved_by(clues, count, game.mines, ~game.mines);
        if (!proved) return false;
        settle(&game, proved);
    }
    return true;
}

/* A cell that is proved by `size` clues: the `taken` ones in `step`, and more from the list. */
static Cells proved_by_some(const Clue *clues, int count, Clue *step, int taken, int size, Cells truth) {
    if (taken == size) {
        /* A clue that overlaps no other adds nothing to the smaller steps, which have failed. */
        Cells once = 0, twice = 0;
        for (int i = 0; i < size; i++) twice |= once & step[i].cells, once |= step[i].cells;
        for (int i = 0; i < size; i++)
            if (!(step[i].cells & twice)) return 0;
        return proved_by(step, size, truth, grid);
    }
    for (int i = 0; i < count; i++) {
        step[taken] = clues[i];
        Cells proved = proved_by_some(clues + i + 1, count - i - 1, step, taken + 1, size, truth);
        if (proved) return proved;
    }
    return 0;
}

/* The size of the largest step of a win that always takes a smallest one. */
static int depth_of(Game game) {
    int depth = 1;
    while (!is_won(&game)) {
        Clue clues[64], step[64];
        int count = list_clues(&game, true, clues), size = 1;
        Cells proved = proved_singly(clues, count);
        while (!proved) {
            if (++size > count) abort();
            proved = proved_by_some(clues, count, step, 0, size, game.mines);
        }
        if (size > depth) depth = size;
        settle(&game, proved);
    }
    return depth;
}

static void try_layout(Cells mines, int ways) {
    Cells zeros = grid & ~mines & ~touching(mines), images[4] = {mines};
    if (!zeros) return;
    for (int way = 1; way < ways; way++)
        if ((images[way] = mirrored(mines, way)) < mines) return;
    for (Cells unopened = zeros; unopened;) {
        Game game = {mines, zeros, 0, 0};
        settle(&game, unopened & -unopened);
        Cells opening = game.shown & zeros;
        unopened &= ~opening;
        if (is_won(&game) || !can_win(game, true)) continue;
        uint64_t depth = depth_of(game), needs_counter = !can_win(game, false);
        for (int way = 0; way < ways; way++) {
            bool is_new = true;
            for (int earlier = 0; earlier < way; earlier++) is_new &= images[earlier] != images[way];
            uint64_t words[] = {images[way], FIRST(mirrored(opening, way)), depth, needs_counter};
            if (is_new) fwrite(words, sizeof words, 1, stdout);
        }
    }
}

int main(int argc, char **argv) {
    if (argc < 5) return fputs("usage: brute_force WIDTH HEIGHT FIRST END [mirrored]\n", stderr), 2;
    width = atoi(argv[1]), height = atoi(argv[2]);
    grid = ((Cells)1 << width * height) - 1;
    for (int a = 0; a < width * height; a++)
        for (int b = 0; b < width * height; b++)
            if (a != b && abs(a / width - b / width) <= 1 && abs(a % width - b % width) <= 1)
                around[a] |= (Cells)1 << b;
    for (Cells mines = strtoull(argv[3], 0, 10), end = strtoull(argv[4], 0, 10); mines < end; mines++)
        try_layout(mines, argc > 5 ? 4 : 1);
    return fflush(stdout) != 0;
}
