// Rules of thumb: which moves are worth a look, and which of them to try first.
#include "lowlands/games/tiefland/bot/options.hpp"
#include "lowlands/kit/evaluator.hpp"

namespace lowlands::tiefland {
namespace {

// Priors, where a sensible move has 1. The best ones share their weight.
constexpr float kBestWeight = 8;
constexpr float kOddWeight = 0.02F;
// How many deals the greedy bot tries each move on.
constexpr int kEndings = 4;
constexpr int kTilesTried = 2;

// Sets of options. Both have a move, and `best` lies within `sensible`.
struct Advice {
  u64 best;
  u64 sensible;
};

u64 best_tiles(const Components& c, const State& state, u64 options) {
  const int upkeeps = kRounds - state.round;
  return top(first_of(options & low_bits(kMaxTiles), options), [&](int index) {
    if (index == kMaxTiles) return 0;
    const Tile& tile = c.tiles[index];
    const int room = tile.houses[1] + 2 * tile.neighbours_house;
    return 4 * (tile.vp - tile.coins) + 8 * room + (upkeeps - 1) * (tile.level + 1) -
           2 * tile.cost.total() + (has_bit(c.surge_tiles, index) ? 40 - 5 * upkeeps : 0);
  });
}

// Room first, and then spaces that few fences would close.
u64 best_sites(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const Tile& tile = c.tiles[state.tile];
  return top(state.options, [&](int space) {
    const auto site = static_cast<Spaces>(bit(space));
    const Spaces buildings = farm.buildings | (tile.is_building() ? site : 0);
    const Spaces enclosed = tile.is_building() ? enclosure(farm.fences, buildings) : farm.enclosed;
    const Spaces bare = ~farm.tiled & ~site;
    const auto [corners, nooks] = Paths(farm.fences | border(buildings)).corners();
    const int room = popcount(enclosed & bare) + tile.houses[has_bit(enclosed, space)] +
                     tile.neighbours_house * popcount(neighbours(site) & enclosed & bare);
    const int nearness = popcount(neighbours(site) & neighbours(enclosed) & ~enclosed);
    return 8 * room + 2 * popcount(corners & bare & ~enclosed) +
           2 * popcount(nooks & bare & ~enclosed) + (tile.is_building() ? nearness : -nearness);
  });
}

Advice advise_payment(const State& state) {
  const Cards hand = state.farm().hand;
  if (state.waivers() != 0) {
    const auto shortfall = [&](int index) {
      const int resource = subject_in(Verb::kWaive, move_of(Verb::kPay, index));
      return state.pending[resource] - hand[resource];
    };
    return {top(state.options, shortfall), state.options};
  }
  if (const u64 plain = among(state, Verb::kPay)) return {plain, plain};
  const auto relief = [&](int index) {
    const auto [paid, owed] = Substitution::of(move_of(Verb::kPay, index));
    return hand[paid] - state.pending[paid] + 8 * (state.pending[owed] - hand[owed]);
  };
  return {top(state.options, relief), state.options};
}

Advice advise_contribution(const State& state) {
  const u64 plain = among(state, Verb::kContribute);
  const auto count = [](int index) {
    return Contribution::of(move_of(Verb::kSubstitute, index)).count;
  };
  return {first_of(top(plain, count), first_of(done(state), state.options)), state.options};
}

Advice advise_fence(const Components& c, const State& state) {
  const u64 plan =
      options_from(state.prompt, Verb::kFence, roomiest_plan(c, state)) & state.options;
  // The order of a plan's fences does not matter.
  if (plan != 0) return {plan & -plan, (plan & -plan) | done(state)};
  // A fence that closes nothing still uncovers the income board, and is best begun at a corner.
  const Farm& farm = state.farm();
  const Spaces beside = neighbours(farm.enclosed) & ~farm.enclosed & ~farm.tiled;
  const Gaps gaps = border(beside) & ~border(farm.buildings);
  const u64 fences = state.options & ~done(state);
  const u64 idle = first_of(options_from(state.prompt, Verb::kFence, gaps) & fences, fences);
  const u64 stop = state.prompt == Prompt::kFence ? done(state) : 0;
  return {first_of(stop, idle & -idle), (idle & -idle) | done(state)};
}

Advice advise_lift(const State& state) {
  const u64 lifts = among(state, Verb::kLift);
  const u64 idle = lifts & idle_fences(state.farm());
  const auto held = [&](int index) { return state.farm().hand[index - kGaps]; };
  const u64 plain = among(state, Verb::kPayIn) | among(state, Verb::kPay);
  const u64 best = first_of(top(plain, held), first_of(idle, first_of(lifts, state.options)));
  return {best, best | plain | idle};
}

// By coins and the flock after the next breeding.
u64 best_trades(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const int worth = c.sheep_value[state.value] + 1;
  return top(state.options, [&](int index) {
    const auto [sells, row, sheep] = Trade::of(move_of(Verb::kBuy, index));
    const int bought = sells ? -sheep : sheep;
    const int price = sells ? selling_price(c, state) : buying_price(c, state);
    return 2 * (worth * bred(farm.sheep + bought, farm.capacity) - bought * price) - sheep;
  });
}

Advice advise_draw(const State& state) {
  const Cards hand = state.farm().hand;
  const u64 takes = among(state, Verb::kTake);
  const u64 all = option(Prompt::kDraw, Verb::kDraw, state.points_left() - 1);
  const u64 best = top(takes, [&](int index) {
    const int resource = subject_in(Verb::kTake, move_of(Verb::kDone, index));
    return static_cast<int>(has_bit(yard_resources(state), resource)) +
           (hand[resource] == 0 ? 1 : 0) - hand[resource] / 4;
  });
  return {first_of(best, all), takes | all};
}

u64 best_laborers(const State& state) {
  for (const Action action : {kBuild, kDike, kFences, kMarket}) {
    const u64 assigned = option(Prompt::kLaborer, Verb::kLaborer, (kActions + 1) * action);
    if ((state.options & assigned) != 0) return assigned;
  }
  return done(state);
}

Advice advise(const Components& c, const State& state) {
  const u64 all = state.options;
  const Farm& farm = state.farm();
  if (popcount(all) == 1) return {all, all};
  switch (state.prompt) {
    case Prompt::kTile:
    case Prompt::kFeature: return {best_tiles(c, state, all), all};
    case Prompt::kPay: return advise_payment(state);
    case Prompt::kSite: return {best_sites(c, state), all};
    case Prompt::kContribute:
    case Prompt::kContributeExtra:
    case Prompt::kHelp: return advise_contribution(state);
    case Prompt::kFence:
    case Prompt::kFreeFence: return advise_fence(c, state);
    case Prompt::kLift: return advise_lift(state);
    case Prompt::kTrade: return {best_trades(c, state), all};
    case Prompt::kDraw: return advise_draw(state);
    case Prompt::kLaborer: return {best_laborers(state), all};
    case Prompt::kSellSheep:
      return {
          bred(farm.sheep - 1, farm.capacity) == farm.capacity ? all ^ done(state) : done(state),
          all};
    case Prompt::kBuySheep:
      return {bred(farm.sheep, farm.capacity) < farm.capacity ? all ^ done(state) : done(state),
              all};
    case Prompt::kIncome: return {option(Prompt::kIncome, Verb::kIncomeCoin), all};
    case Prompt::kDiscard:
      return {top(all, [&](int resource) { return farm.hand[resource]; }), all};
    case Prompt::kAsk: return {all & low_bits(c.players - 1), all};
    default: return {all, all};
  }
}

}  // namespace

Move Game::rollout_move(const State& state, const Moves& moves, Rng& rng) const {
  return random_move(Moves{moves.first, advise(c_, state).best}, rng);
}

void Game::priors(const State& state, std::span<const Move> moves, std::span<float> weights) const {
  Advice advice = advise(c_, state);
  if (state.prompt == Prompt::kTile) {
    Rng rng(0);
    advice.best = bit(greedy(state, legal_moves(state), rng) - first_option(state.prompt));
  }
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const u64 move = bit(moves[i] - first_option(state.prompt));
    weights[i] = (advice.best & move) != 0       ? kBestWeight / popcount(advice.best) + 1
                 : (advice.sensible & move) != 0 ? 1
                                                 : kOddWeight;
  }
}

// The others keep their farmers, for which the evaluation gives them credit. With one opponent the
// tree reaches the next turn as it is.
bool Game::skip_to(State& state, int seat) const {
  if (state.actor == seat || c_.players == 2) return true;
  if (state.farms[seat].free_farmers == 0) return false;
  start_turn(c_, state, seat);
  return true;
}

// Each sensible move is tried, with the rest of the turn played by `rollout_move`. The rules of
// thumb often miss the tile that the network likes, so the build action gets a second choice.
Move Game::greedy(const State& state, const Moves& moves, Rng& rng) const {
  const Moves sensible{moves.first, advise(c_, state).sensible};
  Move best = sensible.nth(0);
  if (sensible.count() == 1) return best;
  Evaluator evaluate(*this);
  const u64 luck = rng.next();
  const auto worth = [&](const State& from, Move move) {
    float value = 0;
    for (int ending = 0; ending < kEndings; ++ending) {
      // Every move meets the same luck.
      Rng choices(luck, ending << 16);
      Generator generator{.key = choices.next()};
      State next = from;
      for (Move reply = move;; reply = rollout_move(next, legal_moves(next), choices)) {
        apply(next, reply);
        deal(next, generator);
        if (next.prompt == Prompt::kOver || is_quiet(next)) break;
      }
      value += evaluate.merit(evaluate(next), state.actor);
    }
    return value;
  };
  float best_value = std::numeric_limits<float>::lowest();
  sensible.for_each([&](Move move) {
    const auto consider = [&](float value) {
      if (value > best_value) std::tie(best, best_value) = std::pair(move, value);
    };
    State next = state;
    apply(next, move);
    if (next.prompt != Prompt::kTile) return consider(worth(state, move));
    u64 left = next.options;
    for (int tried = 0; tried < kTilesTried && left != 0; ++tried) {
      const int tile = lowest_bit(best_tiles(c_, next, left));
      left ^= bit(tile);
      consider(worth(next, move_of(Verb::kBuild, tile)));
    }
  });
  return best;
}

}  // namespace lowlands::tiefland
