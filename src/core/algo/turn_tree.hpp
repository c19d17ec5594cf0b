// A tree of whole turns, with which the expert looks ahead in a game without luck.
//
// It is a best-first minimax search. A position's value is mostly that of the best turn from it and
// in part its own evaluation, so that the errors along a line average out.
#pragma once

#include "lowlands/algo/turn_player.hpp"

namespace lowlands {

// Optional. Turns from such a position seldom hinge on what follows, so the tree takes the one that
// looks best, and keeps its budget for the others.
template <class G>
concept HasRoutineTurns = requires(const G game, const typename G::State state) {
  { game.is_routine(state) } -> std::same_as<bool>;
};

template <IsGame G>
class TurnTree {
 public:
  using State = typename G::State;

  // Of what follows one candidate.
  TurnTree(const G& game, const Deal<G>& deal, const Candidate& candidate)
      : game_(game), deal_(deal) {
    add(candidate);
  }

  // Lists the turns of up to so many more positions, and says of how many.
  i64 grow(TurnPlayer<G>& player, i64 positions) {
    i64 done = 0;
    for (; done < positions && !is_solved(); ++done) {
      Deal<G> deal = deal_;
      path_.clear();
      for (u32 at = 0;; at = select(nodes_[at])) {
        path_.push_back(at);
        follow(deal, nodes_[at]);
        if (nodes_[at].children == 0 && !expand(player, deal, at)) break;
      }
      for (; !path_.empty(); path_.pop_back()) back_up(nodes_[path_.back()]);
    }
    return done;
  }

  // The evaluations along the best line, weighed as in the search.
  Evaluation expected(TurnPlayer<G>& player) const {
    Deal<G> deal = deal_;
    Evaluation sum;
    float rest = 1;
    for (const Node* node = nodes_.data();; node = &best_child(*node)) {
      follow(deal, *node);
      const float share = rest * own_share(*node);
      sum.add(player.glance(deal, {}), share);
      rest -= share;
      if (node->children == 0) return sum;
    }
  }

  bool is_solved() const { return nodes_[0].is_solved; }

 private:
  // Only the turns that look best are kept.
  static constexpr std::size_t kBranches = 6;
  static constexpr float kOwnShare = 0.2F;
  // In points: how much worse a turn may look and still be tried early.
  static constexpr float kCuriosity = 1.5F;

  using Leads = std::array<float, G::kTraits.max_players>;

  // A turn and the position that it leads to. Its children are adjacent.
  struct Node {
    Leads own{};
    Leads value{};
    // Its line, in `moves_`.
    u32 begin = 0;
    u32 end = 0;
    u32 first_child = 0;
    u32 visits = 0;
    u8 children = 0;
    u8 mover = 0;
    // Every line from here has been followed to the end of the game.
    bool is_solved = false;
  };

  // In points. A win counts as one more, which settles ties.
  Leads leads_of(const Evaluation& evaluation) const {
    Leads leads{};
    for (int seat = 0; seat < game_.players(); ++seat) {
      leads[seat] = evaluation.returns[seat] + Evaluator<G>::lead(game_, evaluation, seat);
    }
    return leads;
  }

  void add(const Candidate& candidate) {
    const Leads leads = leads_of(candidate.expected);
    const auto begin = static_cast<u32>(moves_.size());
    moves_.insert(moves_.end(), candidate.line.begin(), candidate.line.end());
    nodes_.push_back({leads, leads, begin, static_cast<u32>(moves_.size())});
  }

  void follow(Deal<G>& deal, const Node& node) const {
    for (u32 at = node.begin; at < node.end; ++at) game_.apply(deal.state, moves_[at]);
    lowlands::deal(game_, deal.state, deal.generator);
  }

  // Whether there was nothing to choose from, so that the descent goes on.
  bool expand(TurnPlayer<G>& player, const Deal<G>& deal, u32 at) {
    const int mover = game_.current_player(deal.state);
    nodes_[at].is_solved = mover == kTerminal;
    if (mover == kTerminal) return false;
    std::span<Candidate> turns = player.survey(deal, G::kExpert.beam);
    if (turns.size() == 1) turns[0].expected = player.glance(deal, turns[0].line);
    turns = turns.first(std::min(turns.size(), kBranches));
    if constexpr (HasRoutineTurns<G>) {
      if (game_.is_routine(deal.state)) turns = turns.first(1);
    }
    nodes_[at].mover = static_cast<u8>(mover);
    nodes_[at].first_child = static_cast<u32>(nodes_.size());
    nodes_[at].children = static_cast<u8>(turns.size());
    for (const Candidate& turn : turns) add(turn);
    return turns.size() == 1;
  }

  std::span<const Node> children_of(const Node& node) const {
    return std::span(nodes_).subspan(node.first_child, node.children);
  }

  const Node& best_child(const Node& node) const {
    return *std::ranges::max_element(
        children_of(node), {}, [&node](const Node& child) { return child.value[node.mover]; });
  }

  u32 select(const Node& node) const {
    const float urge = square_root(static_cast<float>(node.visits));
    const auto promise = [&](const Node& child) {
      const float doubt = square_root(urge / static_cast<float>(1 + child.visits));
      return std::pair(!child.is_solved, child.value[node.mover] + kCuriosity * doubt);
    };
    return static_cast<u32>(&*std::ranges::max_element(children_of(node), {}, promise) -
                            nodes_.data());
  }

  float own_share(const Node& node) const {
    if (node.children == 0) return 1;
    return node.children == 1 || node.is_solved ? 0 : kOwnShare;
  }

  void back_up(Node& node) const {
    ++node.visits;
    if (node.children == 0) return;
    node.is_solved = std::ranges::all_of(children_of(node), &Node::is_solved);
    const Leads& best = best_child(node).value;
    for (int seat = 0; seat < game_.players(); ++seat) {
      node.value[seat] = best[seat] + own_share(node) * (node.own[seat] - best[seat]);
    }
  }

  const G& game_;
  Deal<G> deal_;
  // The first is the candidate.
  std::vector<Node> nodes_;
  std::vector<Move> moves_;
  std::vector<u32> path_;
};

}  // namespace lowlands
