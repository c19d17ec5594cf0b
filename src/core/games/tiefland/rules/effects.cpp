// What an action sets off: laborer icons, progress tokens and the tiles' gains.
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

void offer_feature(const Components& c, State& state, int level) {
  // Whether one is affordable is the player's secret, so that alone does not skip the question.
  const Tiles features = c.stack_tiles[kFeatureStack] & c.tiles_up_to_level[level];
  if ((placeable_tiles(c, state) & features) == 0) return proceed(c, state);
  state.max_level() = level;
  offer(state, Prompt::kFeature, feature_options(c, state));
}

void find_named_cards(State& state, int resource, int amount) {
  const Cards discarded = Cards::of(resource, std::min(amount, state.discard[resource]));
  const Cards unseen =
      Cards::of(resource, std::min(amount - discarded.total(), state.deck[resource]));
  state.discard -= discarded;
  state.deck -= unseen;
  state.pending = discarded + unseen;
  await(state, Prompt::kNamedCards);
}

void give(const Components& c, State& state, const Effect& effect, int amount) {
  Farm& farm = state.farm();
  switch (effect.kind) {
    case EffectKind::kDrawCards: return deal_cards(c, state, Prompt::kGainCard, amount);
    case EffectKind::kGainResource: return find_named_cards(state, effect.subject, amount);
    case EffectKind::kFreeFences: return offer_free_fences(c, state, amount);
    case EffectKind::kBuildFeature: return offer_feature(c, state, amount);
    case EffectKind::kLaborer: return offer(state, Prompt::kLaborer, laborer_options(farm));
    case EffectKind::kGainCoins: gain_coins(farm, amount); break;
    case EffectKind::kGainSheep: gain_sheep(farm, amount); break;
    case EffectKind::kDikeSteps: advance(c, state, amount); break;
    case EffectKind::kFarmerToken:
      farm.farmer_tokens = std::min(farm.farmer_tokens + 1, kMaxCount);
      break;
    default: __builtin_unreachable();
  }
  proceed(c, state);
}

// A feature's gains come before a building's, because one of those can lay it.
void resolve_tile_effect(const Components& c, State& state) {
  if ((state.effects & kBuiltGains) != 0) return await(state, Prompt::kNextGain);
  if (state.effects == kContributionOffered) {
    state.effects = 0;
    const int limit = state.farm().perks[Perks::kDikeAfterBuilding];
    if (limit == 0 || dike_is_finished(c, state)) return proceed(c, state);
    return start_contribution(c, state, Prompt::kContributeExtra, limit);
  }
  u8& slot = state.feature != kNone ? state.feature : state.building;
  const int tile = slot;
  const int next = lowest_bit(state.effects & c.tiles[tile].immediate);
  state.effects ^= bit(next);
  if ((state.effects & c.tiles[tile].immediate) == 0) slot = kNone;
  take_gain(c, state, tile, c.tiles[tile].effects.items[effect_index(next)]);
}

}  // namespace

void resolve_next_effect(const Components& c, State& state) {
  if (state.laborer_icons != 0) {
    --state.laborer_icons;
    return offer(state, Prompt::kLaborer, laborer_options(state.farm()));
  }
  if (state.token_steps == 0) return resolve_tile_effect(c, state);
  if (reached_token(c, state).size == 2) return offer(state, Prompt::kReward, kEitherOption);
  choose_reward(c, state, 0);
}

void take_gain(const Components& c, State& state, int tile, const Effect& effect) {
  if (!works(state, tile, effect)) return proceed(c, state);
  if (effect.for_each == Count::kNothing) return give(c, state, effect, effect.amount);
  give(c, state, effect, std::min(counted_amount(c, state, tile, effect), kMaxAmount));
}

void receive_named_cards(const Components& c, State& state) {
  state.farm().hand += state.pending;
  state.farm().known += state.pending;
  state.pending = {};
  proceed(c, state);
}

void choose_reward(const Components& c, State& state, int index) {
  const Effect& effect = reached_token(c, state).items[index];
  const int next = c.next_token[state.token_steps];
  state.token_steps = next <= state.steps[state.actor] ? next : 0;
  give(c, state, effect, effect.amount);
}

u64 laborer_options(const Farm& farm) {
  // The moves are a square with a row for each `from`. Its diagonal is the income board's.
  constexpr u64 kFromIncomeBoard = kEveryField<kActions + 1, kActions>;
  constexpr u64 kToMarket = kEveryField<kActions, kActions> << kMarket;
  const auto moves_of = [](int laborer) {
    const u64 from_action = (low_bits(kActions) << (kActions * laborer)) >> kActions;
    return laborer == 0 ? kFromIncomeBoard : from_action & ~kFromIncomeBoard;
  };
  const u64 moves = moves_of(farm.laborers & 15) | moves_of(farm.laborers >> 4);
  return (moves & ~(all_if(farm.laborers_on(kMarket) != 0) & kToMarket)) |
         option(Prompt::kLaborer, Verb::kDone);
}

void assign_laborer(const Components& c, State& state, Move move) {
  if (!is(move, Verb::kDone)) {
    Farm& farm = state.farm();
    const auto [from, to] = Assignment::of(move);
    const int moved = from == to ? 0 : from + 1;
    const int other = (farm.laborers & 15) + (farm.laborers >> 4) - moved;
    farm.laborers = std::max(other, to + 1) << 4 | std::min(other, to + 1);
  }
  proceed(c, state);
}

}  // namespace lowlands::tiefland
