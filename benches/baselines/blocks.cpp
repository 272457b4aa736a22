// Values every position of Sim on K_n by blocks.
//
// There is one block for each isomorphism class of triangle-free red graphs. It has a byte for each set of blue edges
// among the pairs that are not red, so only red graphs are ever put in canonical form. Blocks are valued from the most
// red edges down: red's moves lead into blocks with one more red edge, and blue's stay within the block.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <vector>

namespace {

constexpr int MAX_VERTICES = 9, MAX_EDGES = 36;
using Set = uint64_t;  // Of edges, or of places in a block's list of free edges.
using VertexMap = std::array<uint8_t, MAX_VERTICES>;

int n, edges;
int edge_of[MAX_VERTICES][MAX_VERTICES], low_end[MAX_EDGES], high_end[MAX_EDGES];

int size_of(Set set) { return __builtin_popcountll(set); }
Set only(int member) { return Set{1} << member; }

// A set's rank is its place in colexicographic order among those of its size. Tables take it in three parts of 12 bits.
constexpr int PART = 12, PARTS = 3, PART_SETS = 1 << PART, PART_MASK = PART_SETS - 1;
uint64_t binomial[MAX_EDGES + 1][MAX_EDGES + 1];
uint32_t rank_of_part[PARTS][MAX_EDGES + 1][PART_SETS];  // By part, members in lower parts, and the part's bits.

uint64_t rank_of(Set set) {
  return rank_of_part[0][0][set & PART_MASK] + rank_of_part[1][size_of(set & PART_MASK)][set >> PART & PART_MASK] +
         rank_of_part[2][size_of(set & (only(2 * PART) - 1))][set >> 2 * PART];
}

void fill_tables() {
  for (int v = 0; v < n; v++)
    for (int u = 0; u < v; u++) {
      low_end[edges] = u;
      high_end[edges] = v;
      edge_of[u][v] = edge_of[v][u] = edges++;
    }
  for (int i = 0; i <= MAX_EDGES; i++) {
    binomial[i][0] = 1;
    for (int j = 1; j <= i; j++) binomial[i][j] = binomial[i - 1][j - 1] + binomial[i - 1][j];
  }
  for (int part = 0; part < PARTS; part++)
    for (int lower = 0; lower <= PART * part; lower++)
      for (int bits = 0; bits < PART_SETS; bits++)
        for (int i = 0, members = lower; i < PART; i++)
          if (bits >> i & 1) rank_of_part[part][lower][bits] += binomial[PART * part + i][++members];
}

// The least image of a graph, over all orders of its vertices that sort them by their own and their neighbors' degrees.
class CanonicalForm {
 public:
  Set image = ~Set{0};
  VertexMap new_name{};

  explicit CanonicalForm(Set graph) {
    for (int edge = 0; edge < edges; edge++)
      if (graph >> edge & 1) {
        neighbors[low_end[edge]] |= 1 << high_end[edge];
        neighbors[high_end[edge]] |= 1 << low_end[edge];
      }
    for (int v = 0; v < n; v++) {
      invariant[v] = size_of(neighbors[v]) << 20;
      for (int w = 0; w < n; w++)
        if (neighbors[v] >> w & 1) invariant[v] += 1 << 2 * size_of(neighbors[w]);
    }
    sorted = invariant;
    std::sort(sorted.begin(), sorted.begin() + n);
    extend(0, 0, 0);
  }

 private:
  std::array<int, MAX_VERTICES> neighbors{}, invariant{}, sorted{};
  VertexMap order{};

  void extend(int placed, int used, Set so_far) {
    if (placed == n) {
      if (so_far >= image) return;
      image = so_far;
      for (int v = 0; v < n; v++) new_name[order[v]] = v;
      return;
    }
    for (int v = 0; v < n; v++) {
      if (used >> v & 1 || invariant[v] != sorted[placed]) continue;
      Set more = so_far;
      for (int earlier = 0; earlier < placed; earlier++)
        if (neighbors[v] >> order[earlier] & 1) more |= only(edge_of[earlier][placed]);
      order[placed] = v;
      extend(placed + 1, used | 1 << v, more);
    }
  }
};

// A score is for the player to move: above DRAW a win, the sooner the higher, and below it a loss.
constexpr int DRAW = 128, LONGEST = 64;
int for_opponent(int score) { return 2 * DRAW - score; }
// With no safe move, the mover closes a triangle, unless the board is full.
uint8_t score_if_stuck(int colored) { return colored == edges ? DRAW : DRAW - (LONGEST - (colored + 1)); }

struct RedMove {
  int place;  // Of the edge in the list of free edges.
  int block;  // Its number in the next level.
  VertexMap new_name;
};

struct Block {
  Set red = 0;
  std::vector<int> free;  // The edges that are not red.
  std::vector<RedMove> moves;
  std::vector<uint8_t> blue_to_move;  // Scores by the rank of the blue set, which has one edge fewer than the red.
};

using Level = std::vector<Block>;  // The blocks with some number of red edges.

bool closes_triangle(Set graph, int edge) {
  int u = low_end[edge], v = high_end[edge];
  for (int w = 0; w < n; w++)
    if (w != u && w != v && (graph >> edge_of[w][u] & graph >> edge_of[w][v] & 1)) return true;
  return false;
}

// Lists the safe red moves of each block, and returns the blocks that they lead to.
Level next_level(Level& level) {
  Level next;
  std::map<Set, int> numbers;
  for (Block& block : level)
    for (int edge = 0; edge < edges; edge++) {
      if (block.red >> edge & 1) continue;
      if (!closes_triangle(block.red, edge)) {
        CanonicalForm form(block.red | only(edge));
        auto [entry, is_new] = numbers.emplace(form.image, next.size());
        if (is_new) next.emplace_back().red = form.image;
        block.moves.push_back({int(block.free.size()), entry->second, form.new_name});
      }
      block.free.push_back(edge);
    }
  return next;
}

// Appends each triangle-free set that extends `blue` by `missing` places below `bound`, in colexicographic order.
void list_blue_sets(const Block& block, Set blue, uint32_t* neighbors, int missing, int bound, std::vector<Set>& sets) {
  if (missing == 0) return sets.push_back(blue);
  for (int place = missing - 1; place < bound; place++) {
    int u = low_end[block.free[place]], v = high_end[block.free[place]];
    if (neighbors[u] & neighbors[v]) continue;
    neighbors[u] ^= 1 << v;
    neighbors[v] ^= 1 << u;
    list_blue_sets(block, blue | only(place), neighbors, missing - 1, place, sets);
    neighbors[u] ^= 1 << v;
    neighbors[v] ^= 1 << u;
  }
}

// Raises the score of each blue set, with red to move, to what this move gives.
void try_red_move(const Block& block, const RedMove& move, const Block& next, const std::vector<Set>& sets,
                  std::vector<uint8_t>& scores) {
  if (next.blue_to_move.empty()) return;
  // Where each free edge stands in the next block's list, and from that the image of each part of a blue set.
  int places = block.free.size();
  Set image[MAX_EDGES] = {};
  for (int place = 0; place < places; place++) {
    int edge = edge_of[move.new_name[low_end[block.free[place]]]][move.new_name[high_end[block.free[place]]]];
    image[place] = only(size_of(~next.red & (only(edge) - 1)));
  }
  static Set images[PARTS][PART_SETS];
  for (int part = 0; part < PARTS; part++)
    for (int bits = 1; bits < 1 << std::clamp(places - PART * part, 0, PART); bits++)
      images[part][bits] = images[part][bits & (bits - 1)] | image[PART * part + __builtin_ctz(bits)];

  const int place = move.place;
  for (size_t i = 0; i < sets.size(); i++) {
    Set blue = sets[i];
    if (blue >> place & 1) continue;
    Set moved = images[0][blue & PART_MASK] | images[1][blue >> PART & PART_MASK] | images[2][blue >> 2 * PART];
    scores[i] = std::max<int>(scores[i], for_opponent(next.blue_to_move[rank_of(moved)]));
  }
}

// Scores the positions with blue to move: each is one of `sets` without an edge.
void try_blue_moves(Block& block, const std::vector<Set>& sets, const std::vector<uint8_t>& scores) {
  int reds = size_of(block.red);
  block.blue_to_move.assign(binomial[block.free.size()][reds - 1], score_if_stuck(2 * reds - 1));
  for (size_t i = 0; i < sets.size(); i++)
    for (Set rest = sets[i]; rest; rest &= rest - 1) {
      uint8_t& score = block.blue_to_move[rank_of(sets[i] ^ (rest & -rest))];
      score = std::max<int>(score, for_opponent(scores[i]));
    }
}

// The score of the empty board.
int solve() {
  std::vector<Level> levels{Level(1)};
  for (int reds = 0; !levels.back().empty() && 2 * reds - 1 <= edges; reds++)
    levels.push_back(next_level(levels.back()));

  std::vector<Set> sets;
  std::vector<uint8_t> scores;
  for (int reds = levels.size() - 2; reds >= 0; reds--) {
    for (Block& block : levels[reds]) {
      uint32_t neighbors[MAX_VERTICES] = {};
      sets.clear();
      list_blue_sets(block, 0, neighbors, reds, block.free.size(), sets);
      scores.assign(sets.size(), score_if_stuck(2 * reds));
      if (!sets.empty())
        for (const RedMove& move : block.moves) try_red_move(block, move, levels[reds + 1][move.block], sets, scores);
      if (reds > 0) try_blue_moves(block, sets, scores);
    }
    levels.pop_back();
  }
  return scores[0];
}

}  // namespace

int main(int argc, char** argv) {
  n = argc == 2 ? std::atoi(argv[1]) : 0;
  if (n < 3 || n > MAX_VERTICES) {
    std::fprintf(stderr, "usage: blocks N, with N from 3 to %d\n", MAX_VERTICES);
    return 2;
  }
  fill_tables();
  int score = solve();
  if (score == DRAW)
    std::puts("{\"winner\": \"draw\"}");
  else
    std::printf("{\"winner\": \"%s\", \"length\": %d}\n", score > DRAW ? "first" : "second",
                LONGEST - std::abs(score - DRAW));
}
