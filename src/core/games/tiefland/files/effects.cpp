// Reading the effects of tiles and progress tokens.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

constexpr int kMaxNote = 300;
constexpr NameList<3> kIncomeIconNames{kIconNames[0], kIconNames[1], kIconNames[2]};
constexpr NameList<2> kWhereNames{"inside", "outside"};
// clang-format off
constexpr NameList<static_cast<int>(Count::kNothing)> kCountNames{
    "wood", "clay", "stone", "bushes", "trees", "lakes", "coins", "sheep", "dike_points",
    "breaches", "farmer_tokens", "cards", "laborers", "fences", "pastures", "pasture_spaces",
    "largest_pasture", "spare_room", "tiles", "features", "buildings", "sheep_buildings",
    "action_buildings", "unused_spaces", "neighbouring_tiles", "empty_neighbours", "segments",
    "tides_held"};
// A word for each event before the scoring, and then one for each of kEventGroups.
constexpr NameList<kSurgeScores + 3> kWhenNames{
    "build_action", "dike_action", "fences_action", "market_action", "draw_action", "at_once",
    "feature_built", "building_built", "upkeep", "dike_holds", "dike_breaks", "surge",
    "any_action", "tile_built", "high_tide"};
// clang-format on
constexpr std::array<u16, 3> kEventGroups{low_bits(kActions),
                                          bit(kFeatureBuilt) | bit(kBuildingBuilt),
                                          bit(kDikeHolds) | bit(kDikeBreaks)};

// The names that follow those of the kinds in kEffectNames.
struct Shorthand {
  EffectKind kind;
  Count for_each;
  bool has_per;
};
constexpr std::array<Shorthand, kEffectNames.size() - kEffectKinds> kShorthands{
    {{EffectKind::kGainVp, Count::kCoins, true},
     {EffectKind::kGainVp, Count::kPastures, false},
     {EffectKind::kGainVp, Count::kFeatures, false},
     {EffectKind::kGainVp, Count::kEmptyNeighbours, false},
     {EffectKind::kDikeSteps, Count::kDikePoints, true},
     {EffectKind::kGainSheep, Count::kSheep, true}}};

bool is_among(EffectKind kind, auto... kinds) { return ((kind == kinds) || ...); }

void check_note(const Reader& field) {
  const std::string text = with_plain_blanks(field.text());
  field.respell(text);
  const auto is_control = [](u8 letter) { return letter < ' ' || letter == 127; };
  field.require(!trimmed(text).empty() && std::ssize(text) <= kMaxNote &&
                    std::ranges::none_of(text, is_control),
                "expected 1 to ", kMaxNote, " bytes on one line");
}

void read_parameters(const Reader& table, Effect& effect) {
  using enum EffectKind;
  const auto amount = [&](int low, int high) {
    effect.amount = static_cast<i8>(table["amount"].integer(low, high));
  };
  effect.amount = 1;
  switch (effect.kind) {
    case kLaborer:
    case kFarmerToken: return;
    case kNote: return check_note(table["text"]);
    case kExtraPoint: effect.subject = table["action"].choice(kActionNames); return;
    case kWorkshop: effect.subject = table["resource"].choice(kResourceNames); return;
    case kIncome: effect.subject = table["icon"].choice(kIncomeIconNames); return;
    case kTakeAction: effect.subject = table["action"].choice(kActionNames); [[fallthrough]];
    case kBuildFeature:
    case kDikeAfterBuilding: return amount(1, kMaxPoints);
    case kUpkeepSellSheep:
    case kUpkeepBuySheep: return amount(0, kMaxAmount);
    case kGainVp:
      amount(-kMaxAmount, kMaxAmount);
      if (effect.amount == 0) table["amount"].fail("expected a number other than 0");
      return;
    case kGainResource: effect.subject = table["resource"].choice(kResourceNames); [[fallthrough]];
    default: return amount(1, kMaxAmount);
  }
}

void read_when(const Reader& when, Effect& effect) {
  using enum EffectKind;
  const int usual = effect.kind == kGainVp ? kSurgeBegins : kAtOnce;
  const int word = when.choice_or(usual, kWhenNames);
  when.require(word == usual || !is_among(effect.kind, kGainVp, kBuildFeature), "expected ",
               kWhenNames[usual], " for ", effect_name(effect.kind));
  effect.events = word < kSurgeScores ? bit(word) : kEventGroups[word - kSurgeScores];
  if (word == kSurgeBegins && is_among(effect.kind, kGainVp, kGainCoins, kGainSheep, kDikeSteps)) {
    effect.events = bit(kSurgeScores);
  }
}

void read_count(const Reader& table, Effect& effect) {
  using enum EffectKind;
  const Reader for_each = table.optional("for_each");
  const Reader per = table.optional("per");
  per.require(for_each.present(), "it needs for_each");
  for_each.require(!is_among(effect.kind, kLaborer, kFarmerToken, kTakeAction, kBuildFeature),
                   effect_name(effect.kind), " cannot be multiplied");
  effect.for_each = static_cast<Count>(for_each.choice_or(kCountNames.size(), kCountNames));
  effect.per = per.byte(1, kMaxAmount);
}

void read_where(const Reader& where, Effect& effect) {
  using enum EffectKind;
  if (!where.present()) return;
  effect.where = static_cast<Where>(1 + where.choice(kWhereNames));
  where.require(
      !is_among(effect.kind, kWorkshop, kFenceDiscount, kNeighboursHouse, kPasturesHouse, kNote),
      effect_name(effect.kind), " cannot depend on where its tile lies");
  where.require(effect.kind != kHouseSheep || effect.where == Where::kInside,
                "housing cannot work only outside a pasture, as a fence must never take room away");
}

Effect read_effect(const Reader& table) {
  using enum EffectKind;
  Effect effect;
  const int name = table["kind"].choice(kEffectNames);
  if (name >= kEffectKinds) {
    const auto [kind, for_each, has_per] = kShorthands[name - kEffectKinds];
    effect = {.kind = kind, .for_each = for_each, .events = bit(kSurgeScores)};
    if (has_per) effect.per = table["per"].byte(1, kMaxAmount);
    effect.amount = static_cast<i8>(table["amount"].integer(1, kMaxAmount));
  } else {
    effect.kind = static_cast<EffectKind>(name);
    read_parameters(table, effect);
    if (effect.kind == kDiscardBreaches) effect.events = bit(kSurgeScores);
    if (effect.is_gain()) {
      read_when(table.optional("when"), effect);
      read_count(table, effect);
    }
  }
  read_where(table.optional("where"), effect);
  return effect;
}

Effects read_effects(const Reader& list, int least, int most) {
  Effects effects;
  for (const Reader& table : list.list(least, most)) {
    effects.items[effects.size++] = read_effect(table);
  }
  return effects;
}

}  // namespace

Effects read_tile_effects(const Reader& list, bool of_building) {
  using enum EffectKind;
  const Effects effects = read_effects(list, 0, kMaxEffects);
  for (const Effect& effect : effects) {
    list.require(!of_building || effect.kind != kHouseSheep || effect.where == Where::kAnywhere,
                 "only a feature's room can depend on where it lies");
    list.require(of_building || effect.kind != kBuildFeature,
                 "only a building can have build_feature");
  }
  return effects;
}

Effects read_token_effects(const Reader& list) {
  using enum EffectKind;
  const Effects effects = read_effects(list, 1, 2);
  for (const Effect& effect : effects) {
    list.require(effect.kind < kDikeSteps && effect.is_immediate() &&
                     effect.for_each == Count::kNothing && effect.where == Where::kAnywhere,
                 "a token has only plain gains at once, other than dike_steps, take_action and ",
                 "build_feature");
  }
  return effects;
}

}  // namespace lowlands::tiefland
