#include "lowlands/engine/puct.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "lowlands/base/discard.hpp"
#include "lowlands/base/math.hpp"
#include "lowlands/engine/bot.hpp"

namespace lowlands {
namespace {

constexpr i64 kTreesAtOnce = 32;
// The sum of the Dirichlet's parameters, whatever the number of moves.
constexpr float kNoiseConcentration = 10;
constexpr int kNoiseDraws = 256;
// A network's softmax or sigmoid may round a little past the bounds.
constexpr float kValueSlack = 1e-3F;

}  // namespace

PuctTree::PuctTree(const Engine& engine, const Row& view, u64 seed, const PuctSettings& settings)
    : engine_(&engine),
      settings_(settings),
      rng_(stream_key(seed, engine.key(view), Purpose::kSearch)),
      rows_(engine_->facts().row_size, 3) {
  rows_.assign(kRoot, view);
  rows_.assign(kLeaf, view);
}

bool PuctTree::descend(Stop& stop) {
  if (nodes_.empty()) return true;
  while (iterations_ < settings_.iterations) {
    if (reach_leaf()) return true;
    back_up(engine_->returns(rows_[kSample]));
    stop.check();
  }
  return false;
}

// Plays a new sample down the tree. False if the game ends on the way.
bool PuctTree::reach_leaf() {
  Row& sample = rows_.assign(kSample, rows_[kRoot]);
  engine_->sample(sample, rng_.next());
  sample.explicit_chance = 0;
  path_.clear();
  for (auto found = nodes_.find(engine_->key(rows_[kRoot])); found != nodes_.end();) {
    path_.push_back({&found->second, &select(found->second)});
    engine_->advance(sample, path_.back().edge->move);
    // A forced move is not worth an evaluation.
    while (engine_->count_moves(sample) == 1) {
      engine_->advance(sample, engine_->random_branch(sample, rng_));
    }
    if (sample.player == kTerminal) return false;
    engine_->hide(rows_.assign(kLeaf, sample), sample.player);
    found = nodes_.find(engine_->key(leaf()));
  }
  return true;
}

// An untried edge is valued as its node is.
PuctTree::Edge& PuctTree::select(Node& node) const {
  const float weight = settings_.exploration * square_root(static_cast<float>(node.visits));
  Edge* best = node.edges.data();
  float best_score = std::numeric_limits<float>::lowest();
  for (Edge& edge : node.edges) {
    const float score = (edge.visits > 0 ? edge.mean : node.mean) +
                        weight * edge.prior / static_cast<float>(1 + edge.visits);
    if (score > best_score) {
      best_score = score;
      best = &edge;
    }
  }
  return *best;
}

void PuctTree::absorb(const float* priors, const float* values) {
  const int players = engine_->facts().players;
  const int mover = leaf().player;
  PerSeat by_seat{};
  for (int i = 0; i < players; ++i) {
    by_seat[(mover + i) % players] = std::clamp(values[i], 0.0F, 1.0F);
  }
  std::vector<Edge> edges;
  edges.reserve(engine_->count_moves(leaf()));
  double total = 0;
  engine_->for_each_move(leaf(), [&](Move move) { total += priors[move]; });
  engine_->for_each_move(leaf(), [&](Move move) {
    edges.push_back({.move = move, .prior = static_cast<float>(priors[move] / total)});
  });
  const bool is_root = nodes_.empty();
  if (is_root && settings_.noise > 0) add_noise(edges);
  nodes_.emplace(engine_->key(leaf()), Node{std::move(edges), mover, 1, by_seat[mover]});
  if (!is_root) back_up(by_seat);
}

void PuctTree::back_up(const PerSeat& values) {
  for (const auto& [node, edge] : path_) {
    edge->mean += (values[node->mover] - edge->mean) / static_cast<float>(++edge->visits);
    node->mean += (values[node->mover] - node->mean) / static_cast<float>(++node->visits);
  }
  for (int seat = 0; seat < engine_->facts().players; ++seat) totals_[seat] += values[seat];
  ++iterations_;
}

// The shares of the draws from a Pólya urn tend to a Dirichlet sample, and need no libm.
void PuctTree::add_noise(std::span<Edge> edges) {
  for (Edge& edge : edges) edge.prior *= 1 - settings_.noise;
  std::array<int, kNoiseDraws> drawn{};
  for (int i = 0; i < kNoiseDraws; ++i) {
    const float ticket = rng_.unit() * (kNoiseConcentration + static_cast<float>(i));
    drawn[i] = ticket <= kNoiseConcentration ? rng_.below(static_cast<int>(edges.size()))
                                             : drawn[rng_.below(i)];
    edges[drawn[i]].prior += settings_.noise / kNoiseDraws;
  }
}

SearchResult PuctTree::result() const {
  SearchResult result;
  result.iterations = iterations_;
  for (int seat = 0; seat < engine_->facts().players; ++seat) {
    result.values.push_back(totals_[seat] / static_cast<double>(iterations_));
  }
  for (const Edge& edge : nodes_.at(engine_->key(rows_[kRoot])).edges) {
    result.moves.push_back({edge.move, edge.visits, edge.mean});
  }
  rank_moves(result);
  return result;
}

Puct::Puct(Game game, const PuctSettings& settings) : game_(std::move(game)), settings_(settings) {
  if (settings.iterations < 1 || settings.iterations > kMaxIterations) {
    throw Error(cat("iterations must be from 1 to ", kMaxIterations));
  }
}

Puct::~Puct() {
  i64 nodes = std::ssize(trees_);
  for (const PuctTree& tree : trees_) nodes += tree.nodes();
  discard(trees_, nodes);
}

void Puct::add(const View& root, u64 seed) {
  if (!(root.game() == game_)) throw Error(cat("view ", trees_.size(), " is of another game"));
  require_turn(root);
  trees_.emplace_back(game_.engine(), root.row(), seed, settings_);
}

i64 Puct::descend(Stop& stop) {
  std::vector<u8> waits(trees_.size());
  parallel_for(std::ssize(trees_), kTreesAtOnce, settings_.threads, stop, [&](i64 begin, i64 end) {
    for (i64 i = begin; i < end; ++i) waits[i] = static_cast<u8>(trees_[i].descend(stop));
  });
  waiting_.clear();
  for (std::size_t i = 0; i < waits.size(); ++i) {
    if (waits[i] != 0) waiting_.push_back(i);
  }
  return waiting();
}

void Puct::describe(u8* observations, bool* masks, Stop& stop) const {
  const Facts& facts = game_.facts();
  parallel_for(waiting(), kTreesAtOnce, settings_.threads, stop, [&](i64 begin, i64 end) {
    for (i64 i = begin; i < end; ++i) {
      const Row& leaf = trees_[waiting_[i]].leaf();
      game_.engine().observe(leaf, leaf.seat, observations + i * facts.observation_size);
      bool* mask = masks + i * facts.num_moves;
      std::fill_n(mask, facts.num_moves, false);
      game_.engine().for_each_move(leaf, [mask](Move move) { mask[move] = true; });
    }
  });
}

void Puct::absorb(i64 first, std::span<const float> priors, std::span<const float> values,
                  Stop& stop) {
  const i64 moves = game_.facts().num_moves;
  const i64 players = game_.facts().players;
  const i64 rows = std::ssize(values) / players;
  if (std::ssize(priors) != rows * moves || first < 0 || first > waiting() - rows) {
    throw Error("the priors and values do not fit the positions that are waiting");
  }
  for (i64 i = 0; i < rows; ++i) check(first + i, &priors[i * moves], &values[i * players]);
  // Trees of one size all rehash in the same round, so a round can be long.
  for (i64 i = 0; i < rows; ++i) {
    stop.check();
    trees_[waiting_[first + i]].absorb(&priors[i * moves], &values[i * players]);
  }
}

void Puct::check(i64 row, const float* priors, const float* values) const {
  const auto refuse = [row](const auto&... problem) {
    throw Error(cat("row ", row, " of the evaluator's ", problem...));
  };
  bool has_weight = false;
  game_.engine().for_each_move(trees_[waiting_[row]].leaf(), [&](Move move) {
    if (!std::isfinite(priors[move]) || priors[move] < 0) {
      refuse("priors is ", priors[move] < 0 ? "negative" : "not finite", " for the legal move ",
             quote(game_.move_name(move)), ": give probabilities or weights, not logits");
    }
    has_weight |= priors[move] > 0;
  });
  if (!has_weight) refuse("priors is 0 for every legal move");
  for (const float value : std::span(values, game_.facts().players)) {
    if (std::isnan(value) || value < -kValueSlack || value > 1 + kValueSlack) {
      refuse("values is not within [0, 1], as a seat's expected return is");
    }
  }
}

}  // namespace lowlands
