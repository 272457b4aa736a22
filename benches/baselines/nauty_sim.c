/* The textbook way to solve Sim on K_n: memoized search over every position, with nauty's canonical form as the key. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "nauty.h"

/* A key has a bit for each color and edge, and 56 bits fit a word. */
enum { MAX_VERTICES = 8 };
/* For the player to move. 0 marks an empty slot. */
enum { LOSS = 1, DRAW, WIN };
/* The 5.6 million classes of K8 fill a third of the hash table. */
enum { SLOT_BITS = 24, SLOTS = 1 << SLOT_BITS };

static int n;
/* The current position: for red and for blue, each vertex's set of neighbors. */
static uint16_t neighbors[2][MAX_VERTICES];
static uint64_t *keys, classes;
static uint8_t* values;

/* nauty colors vertices, not edges, so each color gets its own copy of the vertices, joined to the other by a matching.
 */
static uint64_t canonical_key(void) {
  static DEFAULTOPTIONS_GRAPH(options);
  options.getcanon = TRUE;
  options.defaultptn = FALSE;
  statsblk stats;
  graph layers[MAXN], canonical[MAXN];
  int order[MAXN], cell_goes_on[MAXN], orbits[MAXN];
  for (int color = 0; color < 2; color++)
    for (int v = 0; v < n; v++) {
      int copy = color * n + v;
      layers[copy] = bit[(1 - color) * n + v];
      for (unsigned rest = neighbors[color][v]; rest; rest &= rest - 1)
        layers[copy] |= bit[color * n + __builtin_ctz(rest)];
      order[copy] = copy;
      cell_goes_on[copy] = v != n - 1;
    }
  densenauty(layers, order, cell_goes_on, orbits, &options, &stats, 1, 2 * n, canonical);

  uint64_t key = 0;
  for (int color = 0; color < 2; color++)
    for (int v = 1; v < n; v++)
      for (int u = 0; u < v; u++) key = key << 1 | (neighbors[color][order[v]] >> order[u] & 1);
  return key;
}

/* The slot that holds the key, or the empty one where it belongs: Fibonacci hashing with linear probing. */
static uint64_t slot_of(uint64_t key) {
  uint64_t slot = key * 0x9e3779b97f4a7c15ULL >> (64 - SLOT_BITS);
  while (values[slot] && keys[slot] != key) slot = (slot + 1) % SLOTS;
  return slot;
}

static void toggle(uint16_t* rows, int u, int v) {
  rows[u] ^= 1 << v;
  rows[v] ^= 1 << u;
}

/* The value of the current position. It tries every safe move, even after one that wins, to reach every class. */
static int solve(int colored) {
  uint64_t key = canonical_key(), slot = slot_of(key);
  if (values[slot]) return values[slot];
  uint16_t* own = neighbors[colored % 2];
  int best = colored == n * (n - 1) / 2 ? DRAW : LOSS;
  for (int v = 1; v < n; v++)
    for (int u = 0; u < v; u++) {
      int is_colored = (neighbors[0][v] | neighbors[1][v]) >> u & 1, closes_triangle = own[u] & own[v];
      if (is_colored || closes_triangle) continue;
      toggle(own, u, v);
      int value = WIN + LOSS - solve(colored + 1);
      toggle(own, u, v);
      if (value > best) best = value;
    }
  /* The search below may have filled the slot. */
  slot = slot_of(key);
  keys[slot] = key;
  classes++;
  return values[slot] = best;
}

int main(int argc, char** argv) {
  n = argc == 2 ? atoi(argv[1]) : 0;
  if (n < 3 || n > MAX_VERTICES) {
    fprintf(stderr, "usage: nauty_sim N, with N from 3 to %d\n", MAX_VERTICES);
    return 2;
  }
  keys = calloc(SLOTS, sizeof *keys);
  values = calloc(SLOTS, sizeof *values);
  if (!keys || !values) {
    perror("nauty_sim");
    return 3;
  }
  int value = solve(0);
  const char* winner = value == WIN ? "first" : value == DRAW ? "draw" : "second";
  printf("{\"winner\": \"%s\", \"classes\": %" PRIu64 "}\n", winner, classes);
}
