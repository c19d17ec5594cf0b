// The short list of turns: each decision keeps its sensible moves, and fences come as whole plans.
#include <utility>

#include "lowlands/games/tiefland/bot/options.hpp"

namespace lowlands::tiefland {
namespace {

constexpr int kKeptSites = 3;
// For each number of fences.
constexpr int kKeptPlans = 2;
// Those that come from the income board.
constexpr u64 kNewLaborers = kEveryField<kActions + 1, kActions>;

// What the evaluation sees of a site. Sites that agree in all of it are as good as each other.
struct SiteProfile {
  int rating;
  int openings;
  int idle_fences;
  int surge_vp;

  auto operator<=>(const SiteProfile&) const = default;
};

SiteProfile profile_of(const Components& c, State state, int space) {
  const int seat = state.actor;
  Farm& farm = state.farm();
  state.tiles[state.tile] = tile_place(seat, space);
  farm.tiled |= bit(space);
  if (c.tiles[state.tile].is_building()) farm.buildings |= bit(space);
  derive(c, state, seat);
  const int openings = Openings(farm.fences, farm.buildings, farm.enclosed | farm.tiled).rating();
  const int idle = popcount(idle_fences(farm));
  const int surge_vp = surge_gains(c, state, seat).vp;
  return {12 * farm.capacity + 6 * surge_vp + 3 * idle + openings, openings, idle, surge_vp};
}

u64 listed_sites(const Components& c, const State& state) {
  std::array<SiteProfile, kSpaces> profiles{};
  for (const int space : Bits(state.options)) profiles[space] = profile_of(c, state, space);
  u64 kept = 0;
  for (u64 left = state.options; left != 0 && popcount(kept) < kKeptSites;) {
    const int best = lowest_bit(top(left, [&](int space) { return profiles[space].rating; }));
    kept |= bit(best);
    for (const int space : Bits(left))
      left ^= bit(space) & all_if(profiles[space] == profiles[best]);
  }
  return kept;
}

// A trade differs between rows only in what it leaves to others, so the fullest and the emptiest
// do.
u64 listed_trades(const State& state) {
  constexpr u64 kEveryRow = kEveryField<kMarketSpaces, kMarketRows>;
  const auto sheep = [&](int index) {
    return state.market[Trade::of(move_of(Verb::kBuy, index)).row];
  };
  u64 kept = 0;
  for (const Verb verb : {Verb::kBuy, Verb::kSell}) {
    for (int count = 0; count < kMarketSpaces; ++count) {
      const u64 rows = state.options & options_from(Prompt::kTrade, verb, kEveryRow << count);
      const u64 fullest = top(rows, sheep);
      const u64 emptiest = top(rows, [&](int index) { return -sheep(index); });
      kept |= (fullest & -fullest) | (emptiest & -emptiest);
    }
  }
  return kept;
}

// Of these gaps, the one whose fence, placed or lifted, leaves the best openings.
int best_toggle(const Farm& farm, Gaps gaps) {
  return lowest_bit(top(gaps, [&](int gap) {
    return Openings(farm.fences ^ bit(gap), farm.buildings, farm.enclosed | farm.tiled).rating();
  }));
}

// Idle fences go first, and pairs pay only what plain cards cannot.
u64 listed_lifts(const State& state) {
  const u64 lifts = among(state, Verb::kLift);
  const u64 idle = lifts & idle_fences(state.farm());
  const u64 payments =
      first_of(among(state, Verb::kPayIn) | among(state, Verb::kPay), state.options & ~lifts);
  if (idle != 0) return payments | bit(best_toggle(state.farm(), idle));
  return first_of(payments, lifts);
}

// The layouts that a fence action, or a gift of fences, may aim at.
class FencePlans {
 public:
  FencePlans(const Components& c, const State& state)
      : c_(c),
        state_(state),
        farm_(state.farm()),
        housing_(c, state, state.actor),
        points_(std::min<int>(
            state.prompt == Prompt::kFence ? state.points_left() : state.free_fences(),
            kMaxPoints)) {
    for (const Spaces block : kBlocks) consider(border(block | farm_.enclosed));
    consider(roomiest_plan(c, state));
  }

  // False if no plan could be played.
  bool visit_each(const LineVisitor& visit) const {
    bool found = play(0, true, visit);
    for (const auto& plans : best_) {
      for (const Plan& plan : plans) {
        if (plan.gaps != 0) found |= play(plan.gaps, &plan == plans.data(), visit);
      }
    }
    return found;
  }

 private:
  struct Plan {
    int rating = 0;
    Gaps gaps = 0;
  };

  // Every rectangle of spaces.
  static constexpr auto kBlocks = [] {
    std::array<Spaces, kColumns*(kColumns + 1) * kRows*(kRows + 1) / 4> blocks{};
    int count = 0;
    for (int corner = 0; corner < kSpaces; ++corner) {
      for (int height = 1; corner % kRows + height <= kRows; ++height) {
        Spaces block = 0;
        for (int first = corner; first < kSpaces; first += kRows) {
          blocks[count++] = block |= low_bits(height) << first;
        }
      }
    }
    return blocks;
  }();

  void consider(Gaps outline) {
    const Gaps gaps = outline & ~farm_.fences & ~border(farm_.buildings);
    if (gaps == 0 || popcount(gaps) > points_) return;
    const Gaps fences = farm_.fences | gaps;
    const Spaces enclosed = enclosure(fences, farm_.buildings);
    const Gaps needed = rim(enclosed, farm_.buildings);
    if ((gaps & ~needed) != 0) return;
    Plan plan{12 * housing_.room(enclosed) + 3 * popcount(fences & ~needed) +
                  Openings(fences, farm_.buildings, enclosed | farm_.tiled).rating(),
              gaps};
    for (Plan& kept : best_[popcount(gaps) - 1]) {
      if (plan.rating == kept.rating) return;
      if (plan.rating > kept.rating) std::swap(plan, kept);
    }
  }

  // A fence that closes nothing still uncovers the income board, so a plan may go on with some.
  bool play(Gaps plan, bool goes_on, const LineVisitor& visit) const {
    State state = state_;
    std::array<Move, kGaps + 1> line{};
    for (std::size_t length = 0;;) {
      const Farm& farm = state.farm();
      const Gaps legal =
          among(state, Verb::kFence) >> (move_of(Verb::kFence) - move_of(Verb::kDone));
      const bool may_stop = plan == 0 && done(state) != 0;
      if (may_stop) {
        line[length] = move_of(Verb::kDone);
        visit({line.data(), length + 1});
      }
      const Gaps gaps = legal & (plan != 0 ? plan : ~border(farm.buildings) & all_if(goes_on));
      if (gaps == 0) return may_stop;
      const int gap = plan != 0 ? lowest_bit(gaps) : best_toggle(farm, gaps);
      plan &= ~bit(gap);
      play_move(c_, state, line[length++] = move_of(Verb::kFence, gap));
      if (state.prompt != state_.prompt || std::cmp_equal(length, points_)) {
        visit({line.data(), length});
        return true;
      }
    }
  }

  const Components& c_;
  const State& state_;
  const Farm& farm_;
  Housing housing_;
  int points_;
  // By the number of fences, less 1: the best first.
  std::array<std::array<Plan, kKeptPlans>, kMaxPoints> best_{};
};

u64 listed_options(const Components& c, const State& state) {
  const u64 all = state.options;
  switch (state.prompt) {
    case Prompt::kPay: return first_of(among(state, Verb::kPay), all);
    case Prompt::kSite: return listed_sites(c, state);
    case Prompt::kLift: return listed_lifts(state);
    case Prompt::kTrade: return listed_trades(state);
    case Prompt::kLaborer: return first_of(all & kNewLaborers, all);
    case Prompt::kFence:
    case Prompt::kFreeFence: return all & -all;
    case Prompt::kDraw:
      return among(state, Verb::kTake) |
             option(Prompt::kDraw, Verb::kDraw, state.points_left() - 1);
    default: return all;
  }
}

}  // namespace

void Game::for_each_candidate(const State& state, const LineVisitor& visit) const {
  const bool places_fences = state.prompt == Prompt::kFence || state.prompt == Prompt::kFreeFence;
  if (places_fences && FencePlans(c_, state).visit_each(visit)) return;
  Moves{first_option(state.prompt), listed_options(c_, state)}.for_each(
      [&visit](Move move) { visit({&move, 1}); });
}

}  // namespace lowlands::tiefland
