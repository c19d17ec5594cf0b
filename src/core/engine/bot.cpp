#include "lowlands/engine/bot.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <locale>
#include <sstream>

#include "lowlands/engine/plan.hpp"

namespace lowlands {
namespace {

constexpr std::array<std::string_view, 4> kBotNames{"random", "greedy", "ismcts", "beam"};
constexpr std::array<std::string_view, 6> kSettings{"iterations", "seconds",     "trees",
                                                    "threads",    "exploration", "horizon"};
constexpr std::array<std::string_view, 2> kBeamSettings{"width", "threads"};
constexpr i64 kDefaultIterations = 2000;
// Over all the trees of a search: about 500 MB.
constexpr i64 kMaxEdges = 16'000'000;

// The part of `text` before the separator, which is removed from it with the separator.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

double parse_number(std::string_view key, std::string_view text, i64 low, i64 high, bool whole) {
  const std::string plain = with_plain_blanks(text);
  text = trimmed(plain);
  double number = 0;
  // libc++ before 20 has no from_chars for a double.
  std::istringstream digits{std::string(text)};
  digits.imbue(std::locale::classic());
  digits >> std::noskipws >> number;
  const bool in_range = number >= static_cast<double>(low) && number <= static_cast<double>(high);
  if (digits.fail() || !digits.eof() || !in_range ||
      (whole && number != static_cast<double>(static_cast<i64>(number)))) {
    throw Error(cat(key, " must be a ", whole ? "whole " : "", "number from ", low, " to ", high,
                    ", not ", quote(text)));
  }
  return number;
}

}  // namespace

void require_turn(const View& view) {
  if (view.current_player() == view.seat()) return;
  throw Error(cat("seat ", view.seat(), " has no move to choose: ",
                  view.is_terminal() ? "the game is over"
                  : view.current_player() == kChance
                      ? "chance decides next"
                      : cat("seat ", view.current_player(), " is to move")));
}

void rank_moves(SearchResult& result) {
  std::ranges::stable_sort(
      result.moves, [](const MoveStatistics& left, const MoveStatistics& right) {
        return left.visits != right.visits ? left.visits > right.visits : left.value > right.value;
      });
}

Bot::Bot(std::string_view spec, u64 seed) : seed_(seed) {
  const std::string_view name = take_until(spec, ':');
  const int kind = Names(kBotNames).find(name);
  if (kind < 0)
    throw Error(cat("there is no bot ", quote(name), ": ", Names(kBotNames).advice(name)));
  kind_ = static_cast<Kind>(kind);
  if (kind_ < Kind::kIsmcts && !spec.empty()) throw Error(cat(kBotNames[kind], " has no settings"));
  u64 given = 0;
  while (!spec.empty()) {
    std::string_view value = take_until(spec, ',');
    const std::string_view key = take_until(value, '=');
    const int setting = set(key, value);
    if (has_bit(given, setting)) throw Error(cat(loose(key), " is given twice"));
    given |= bit(setting);
  }
}

int Bot::set(std::string_view key, std::string_view value) {
  const Names settings = kind_ == Kind::kBeam ? Names(kBeamSettings) : Names(kSettings);
  const int setting = settings.find(key);
  if (setting < 0) {
    throw Error(cat(kBotNames[static_cast<int>(kind_)], " has no setting ", quote(key), ": ",
                    settings.advice(key)));
  }
  key = settings[setting];
  const auto whole = [&](i64 low, i64 high) {
    return static_cast<i64>(parse_number(key, value, low, high, true));
  };
  if (key == "iterations") iterations_ = whole(1, kMaxIterations);
  if (key == "seconds") seconds_ = parse_number(key, value, 0, kMaxSeconds, false);
  if (key == "width") width_ = whole(1, kMaxBeamWidth);
  if (key == "trees") trees_ = whole(1, kMaxTrees);
  if (key == "threads") threads_ = static_cast<int>(whole(1, kMaxThreads));
  if (key == "exploration")
    exploration_ = static_cast<float>(parse_number(key, value, 0, 100, false));
  if (key == "horizon") horizon_ = static_cast<int>(whole(0, 100'000));
  if (seconds_ == 0) throw Error("seconds must be more than 0");
  return setting;
}

void Bot::share_cores(int callers) {
  if (threads_ > 1) threads_ = std::clamp(cores() / callers, 1, threads_);
}

Move Bot::choose(const View& view, Stop& stop) const {
  require_turn(view);
  return choose(view.game().engine(), view.row(), seed_, stop);
}

SearchResult Bot::search(const View& view, Stop& stop) const {
  if (kind_ != Kind::kIsmcts) {
    throw Error(cat(kBotNames[static_cast<int>(kind_)],
                    kind_ == Kind::kBeam ? " keeps no statistics" : " does not search",
                    ": use ismcts"));
  }
  require_turn(view);
  return search(view.game().engine(), view.row(), stream_key(seed_, view.key(), Purpose::kBot),
                false, stop);
}

Move Bot::choose_for_mover(const Engine& engine, const Row& state, RowBuffer& scratch, u64 seed,
                           Stop& stop) const {
  if (kind_ != Kind::kBeam && engine.count_moves(state) == 1) {
    return engine.random_branch(state, Rng(0));
  }
  // A random bot reads only the key and the moves, which are then the same as its view's.
  if (kind_ == Kind::kRandom && !engine.facts().traits.has_hidden_hands) {
    return choose(engine, state, seed, stop);
  }
  engine.hide(scratch.assign(0, state), state.player);
  return choose(engine, scratch[0], seed, stop);
}

Move Bot::choose(const Engine& engine, const Row& view, u64 seed, Stop& stop) const {
  const u64 key = stream_key(seed, engine.key(view), Purpose::kBot);
  if (kind_ == Kind::kBeam) {
    RowBuffer dealt(engine.facts().row_size);
    engine.sample(dealt.assign(0, view), key);
    return plan(engine, dealt[0], {.width = width_, .threads = threads_}, stop).moves[0];
  }
  if (kind_ == Kind::kRandom || engine.count_moves(view) == 1) {
    return engine.random_branch(view, Rng(key));
  }
  if (kind_ == Kind::kGreedy) return engine.greedy(view, key);
  return search(engine, view, key, true, stop).moves[0].move;
}

SearchResult Bot::search(const Engine& engine, const Row& view, u64 key, bool only_best,
                         Stop& stop) const {
  using Clock = std::chrono::steady_clock;
  const i64 iterations = iterations_.value_or(seconds_ ? kMaxIterations : kDefaultIterations);
  // Under a budget in iterations the result must not depend on the threads.
  const int threads = threads_for(kMaxTrees, 1, threads_);
  const i64 trees = std::min(trees_.value_or(seconds_ ? threads : 1), iterations);
  const SearchTuning& own = engine.facts().tuning;
  const i64 rounds = (trees + threads - 1) / threads;
  const Clock::time_point start = Clock::now();

  std::vector<SearchResult> forest(trees);
  parallel_for(trees, 1, threads, stop, [&](i64 tree, i64 /*end*/) {
    TreeBudget budget{(iterations + tree) / trees, std::nullopt, kMaxEdges / trees, own};
    budget.only_best = only_best && trees == 1;
    budget.tuning.exploration = exploration_.value_or(own.exploration);
    budget.tuning.horizon = horizon_.value_or(own.horizon);
    if (seconds_) {
      // Counted from the search's start, so that a tree that starts late does not end late.
      const i64 round = tree / threads + 1;
      const std::chrono::duration<double> share(*seconds_ * static_cast<double>(round) /
                                                static_cast<double>(rounds));
      budget.deadline = start + std::chrono::duration_cast<Clock::duration>(share);
    }
    forest[tree] = engine.search(view, budget, stream_key(key, tree, Purpose::kSearch), stop);
  });

  SearchResult result;
  result.values.resize(engine.facts().players);
  engine.for_each_move(view, [&result](Move move) { result.moves.push_back({move, 0, 0}); });
  for (const SearchResult& tree : forest) {
    result.iterations += tree.iterations;
    for (std::size_t seat = 0; seat < result.values.size(); ++seat) {
      result.values[seat] += tree.values[seat] * static_cast<double>(tree.iterations);
    }
    for (std::size_t i = 0; i < result.moves.size(); ++i) {
      result.moves[i].visits += tree.moves[i].visits;
      result.moves[i].value += tree.moves[i].value * static_cast<double>(tree.moves[i].visits);
    }
  }
  for (double& value : result.values) value /= static_cast<double>(result.iterations);
  for (MoveStatistics& move : result.moves)
    move.value /= static_cast<double>(std::max<i64>(move.visits, 1));
  rank_moves(result);
  return result;
}

std::vector<Move> play_game(State& state, std::span<const Bot> bots, Stop& stop) {
  if (std::ssize(bots) != state.game().facts().players) throw Error("give one bot for each seat");
  std::vector<Move> moves;
  State played = state;
  while (played.current_player() >= 0) {
    const int seat = played.current_player();
    moves.push_back(bots[seat].choose(played.view(seat), stop));
    played.apply(moves.back());
    stop.check();
  }
  state = std::move(played);
  return moves;
}

}  // namespace lowlands
