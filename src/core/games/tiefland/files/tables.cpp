// The look-up tables of a component set, and the limits that keep every counter in range.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

constexpr int kTurns = kRounds * kFarmers;

// The field of Perks that the effect adds to, or -1.
int perk_field(const Effect& effect) {
  switch (effect.kind) {
    case EffectKind::kExtraPoint: return Perks::kExtraPoints + effect.subject;
    case EffectKind::kFeeDiscount: return Perks::kFeeDiscount;
    case EffectKind::kFenceDiscount: return Perks::kFenceDiscount;
    case EffectKind::kDikeAfterBuilding: return Perks::kDikeAfterBuilding;
    case EffectKind::kSaleBonus: return Perks::kSaleBonus;
    case EffectKind::kBuyDiscount: return Perks::kBuyDiscount;
    case EffectKind::kIncome: return Perks::kIncome + effect.subject;
    case EffectKind::kPasturesHouse: return Perks::kPasturesHouse;
    default: return -1;
  }
}

void compile_effect(Tile& tile, const Effect& effect) {
  for (const int inside : {0, 1}) {
    if (!effect.works(inside == 1)) continue;
    if (perk_field(effect) >= 0) {
      tile.added_perks[inside] += Perks::of(perk_field(effect), effect.amount);
    }
    if (effect.kind == EffectKind::kHouseSheep) tile.houses[inside] += effect.amount;
  }
  if (effect.kind == EffectKind::kNeighboursHouse) tile.neighbours_house += effect.amount;
  if (effect.kind == EffectKind::kWorkshop) {
    tile.set_perks |= Perks::of(Perks::kWorkshops, 1 << effect.subject);
  }
  if (effect.kind == EffectKind::kDikeAfterBuilding) {
    tile.set_perks |= Perks::of(Perks::kFlags, Perks::kMayDike);
  }
}

void index_gain(Components& c, int tile, int index) {
  const Effect& effect = c.tiles[tile].effects.items[index];
  const Gains gain = bit(c.gain_count);
  c.gains[c.gain_count++] = {static_cast<u8>(tile), static_cast<u8>(index)};
  for (const int event : Bits(effect.events)) c.gains_at[event] |= gain;
  if (has_bit(effect.events, kAtOnce)) c.tiles[tile].follow_ups |= gain;
  if (effect.kind != EffectKind::kTakeAction) {
    c.built_gains |= gain & (c.gains_at[kFeatureBuilt] | c.gains_at[kBuildingBuilt]);
  }
}

void index_tile(Components& c, int index) {
  Tile& tile = c.tiles[index];
  for (int i = 0; i < tile.effects.size; ++i) {
    const Effect& effect = tile.effects.items[i];
    compile_effect(tile, effect);
    if (effect.is_immediate()) tile.immediate |= effect_bit(tile.is_building(), i);
    if (effect.is_immediate() && i == 2) c.max_effects = 2 * kMaxEffects + 1;
    if (effect.waits() && c.gain_count < kMaxGains) index_gain(c, index, i);
    if (effect.scores()) c.surge_tiles |= bit(index);
    if (effect.where != Where::kAnywhere && tile.is_building()) c.watched_gaps = kAllGaps;
    c.kind_tiles[static_cast<int>(effect.kind)] |= bit(index);
    if (effect.kind == EffectKind::kUpkeepSellSheep) c.selling_tile = index;
    if (effect.kind == EffectKind::kUpkeepBuySheep) c.buying_tile = index;
  }
  const int flags = (tile.stack == kStormStack ? Perks::kStormBuilding : 0) |
                    (tile.neighbours_house != 0 ? Perks::kFeedsNeighbours : 0) |
                    (tile.houses[0] != tile.houses[1] ? Perks::kHousesInside : 0);
  tile.set_perks |= Perks::of(Perks::kFlags, flags);

  c.stack_tiles[tile.stack] |= bit(index);
  for (const Terrain terrain : tile.terrains) c.terrain_tiles[terrain] |= bit(index);
  for (int coins = 0; coins < tile.coins; ++coins) c.tiles_dearer_than[coins] |= bit(index);
  for (int level = tile.level; level <= kMaxPoints; ++level)
    c.tiles_up_to_level[level] |= bit(index);
  for (int resource = 0; resource < kResources; ++resource) {
    for (const int workshop : {0, 1}) {
      for (int held = 0; held <= kPlenty; ++held) {
        c.tile_surplus[resource][workshop][held][index / kLanes][index % kLanes] =
            surplus(held, tile.cost[resource], workshop);
      }
    }
  }
}

void index_farmers(Components& c) {
  for (Move move = move_of(Verb::kFarmer); move < move_of(Verb::kFarmer, 2 * kFarmers); ++move) {
    for (int points = action_points(c, Farm{}, move); points >= 0; --points) {
      c.placements_from[points] |= bit(subject_in(Verb::kFarmer, move));
    }
  }
}

void lay_out_track(Components& c) {
  c.token_space.fill(kNone);
  for (int steps = 0; steps <= kMaxCount; ++steps) {
    for (int space = 0; space < c.progress_tokens; ++space) {
      if (c.token_steps[space] == track_space(c, steps)) c.token_space[steps] = space;
    }
  }
  int next = kMaxCount + 1;
  for (int steps = kMaxCount; steps >= 0; --steps) {
    c.next_token[steps] = next;
    if (c.token_space[steps] != kNone) next = steps;
  }
}

// The greatest sum over the effects of one farm: those of every feature and the best buildings.
int most_on_a_farm(const Components& c, const auto& measure) {
  int total = 0;
  std::array<int, kMaxBuildings> best{};
  for (int index = 0; index < c.tile_count; ++index) {
    int sum = 0;
    for (const Effect& effect : c.tiles[index].effects) sum += measure(effect);
    int& least = *std::ranges::min_element(best);
    if (c.tiles[index].is_building()) {
      least = std::max(least, sum);
    } else {
      total += sum;
    }
  }
  for (const int sum : best) total += sum;
  return total;
}

int most_from(const Components& c, EffectKind kind) {
  return most_on_a_farm(
      c, [=](const Effect& effect) { return effect.kind == kind ? effect.amount : 0; });
}

void limit_perks(const Components& c, const Reader& tiles) {
  using enum EffectKind;
  const auto limit = [&](Effect like, int most, const std::string& what = "") {
    const int field = perk_field(like);
    const int sum = most_on_a_farm(c, [field](const Effect& effect) {
      return perk_field(effect) == field ? effect.amount : 0;
    });
    tiles.require(sum <= most, "one farm's ", effect_name(like.kind), what, " could add up to ",
                  sum, ", and the limit is ", most);
  };
  for (u8 action = 0; action < kActions; ++action) {
    const int laborers = action == kBuild || action == kMarket ? 0 : kLaborers;
    limit({.kind = kExtraPoint, .subject = action},
          kMaxPoints - kTokenPoints - laborers - c.farmers.back(),
          cat(" on ", kActionNames[action]));
  }
  for (const EffectKind kind : {kFeeDiscount, kFenceDiscount, kSaleBonus, kBuyDiscount}) {
    limit({kind}, kMaxPerk);
  }
  limit({kDikeAfterBuilding}, kMaxPoints);
  const Perks printed{c.fence_income.back() + c.building_income.back()};
  for (const Icon icon : {kCardIcon, kCoinIcon, kCardOrCoinIcon}) {
    limit({.kind = kIncome, .subject = icon}, kMaxPerk - printed.icons(icon),
          cat(" of ", kIconNames[icon], " from tiles"));
  }
}

void limit_occurrences(const Components& c, const Reader& tiles) {
  const auto occurrences = [&](auto value, auto projection) {
    i64 count = 0;
    for (const Tile& tile : c.tiles) count += std::ranges::count(tile.effects, value, projection);
    return count;
  };
  for (const EffectKind kind : {EffectKind::kUpkeepSellSheep, EffectKind::kUpkeepBuySheep}) {
    tiles.require(occurrences(kind, &Effect::kind) <= 1, effect_name(kind),
                  " may occur only once in a set");
  }
  // Two such tiles could want the flock in different places.
  tiles.require(occurrences(Count::kEmptyNeighbours, &Effect::for_each) <= 1,
                "empty_neighbours may be counted only once in a set");
  const i64 gains = occurrences(true, &Effect::waits);
  tiles.require(gains <= kMaxGains, gains, " gains can wait, and the limit is ", kMaxGains);
}

void limit_counters(Components& c, const Reader& root) {
  c.max_capacity = kSpaces * (1 + most_from(c, EffectKind::kPasturesHouse)) +
                   most_from(c, EffectKind::kHouseSheep) +
                   4 * most_from(c, EffectKind::kNeighboursHouse);
  root["tiles"].require(c.max_capacity <= kMaxCapacity, "one farm could house ", c.max_capacity,
                        " sheep, and the limit is ", kMaxCapacity);
  const int homeless = most_on_a_farm(c, [&](const Effect& effect) {
    if (effect.kind != EffectKind::kGainSheep || !effect.scores()) return 0;
    if (effect.for_each == Count::kSheep) return effect.amount * (c.max_capacity / effect.per);
    return effect.for_each == Count::kNothing ? effect.amount : kMaxCount;
  });
  c.max_sheep = std::min(c.max_capacity + homeless, kMaxCount);

  const int steps = c.segments * c.yard_size + kTurns;
  root["construction_yard"].require(kStages * (steps / 2) <= kMaxCount,
                                    "with this dike a marker could move ", steps,
                                    " steps, and the limit is ", 2 * (kMaxCount / kStages) + 1);
}

// A placement, then at most a move for each of: the points placed, lifted and paid for as fences,
// which outlasts a tile's payment, a contribution with its help, and any spare cards.
constexpr int kLongestTurn = 4 + 3 * kMaxPoints;

// The most moves that an effect asks for. No event comes more often than a farm has spaces.
int effect_moves(const Effect& effect) {
  const int times = has_bit(effect.events, kAtOnce) ? 1 : kSpaces;
  switch (effect.kind) {
    case EffectKind::kFreeFences:
      return times * (effect.for_each == Count::kNothing ? effect.amount : kMaxAmount);
    case EffectKind::kBuildFeature: return kMaxCost + 3;
    case EffectKind::kTakeAction: return times * kLongestTurn;
    case EffectKind::kLaborer: return times;
    default: return 0;
  }
}

int longest_game(const Components& c) {
  const int upkeep = 2 + kMaxPerk;
  int token = 0;
  for (const Effects& effects : c.token_effects) {
    for (const Effect& effect : effects) token = std::max(token, 1 + effect_moves(effect));
  }
  const auto tokens_reached = std::ranges::count_if(c.token_space, [](u8 s) { return s != kNone; });
  const int seat = kTurns * kLongestTurn + kRounds * upkeep +
                   static_cast<int>(tokens_reached) * token + c.fence_laborers.back() +
                   c.building_laborers.back() + most_on_a_farm(c, effect_moves);
  return c.players * seat + kStages * c.cards.total();
}

}  // namespace

void derive_tables(Components& c, const Reader& root) {
  for (int index = 0; index < c.tile_count; ++index) index_tile(c, index);
  index_farmers(c);
  lay_out_track(c);
  limit_perks(c, root["tiles"]);
  limit_occurrences(c, root["tiles"]);
  limit_counters(c, root);
  c.max_length = longest_game(c);
}

}  // namespace lowlands::tiefland
