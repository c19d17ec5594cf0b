// Reading the effects of tiles and progress tokens.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

constexpr Words<3> kIncomeIconNames{kIconNames[0], kIconNames[1], kIconNames[2]};
constexpr Words<2> kWhereNames{"inside", "outside"};

void read_parameters(const Reader& table, Effect& effect) {
  effect.amount = 1;
  switch (effect.kind) {
    case EffectKind::kLaborer:
    case EffectKind::kFarmerToken: return;
    case EffectKind::kExtraPoint: effect.subject = table["action"].choice(kActionNames); return;
    case EffectKind::kWorkshop: effect.subject = table["resource"].choice(kResourceNames); return;
    case EffectKind::kIncome: effect.subject = table["icon"].choice(kIncomeIconNames); return;
    case EffectKind::kBuildFeature:
    case EffectKind::kDikeAfterBuilding:
      effect.amount = table["amount"].byte(1, kMaxPoints);
      return;
    case EffectKind::kUpkeepSellSheep:
    case EffectKind::kUpkeepBuySheep: effect.amount = table["amount"].byte(0, kMaxAmount); return;
    case EffectKind::kVpPerCoins:
    case EffectKind::kStepsPerDikePoints:
    case EffectKind::kSheepPerSheep: effect.per = table["per"].byte(1, kMaxAmount); [[fallthrough]];
    default: effect.amount = table["amount"].byte(1, kMaxAmount);
  }
}

void read_where(const Reader& where, Effect& effect) {
  if (!where.present()) return;
  effect.where = static_cast<Where>(1 + where.choice(kWhereNames));
  const EffectKind kind = effect.kind;
  where.require(!effect.is_immediate() && kind != EffectKind::kWorkshop &&
                    kind != EffectKind::kFenceDiscount && kind != EffectKind::kNeighboursHouse &&
                    kind != EffectKind::kPasturesHouse,
                effect_name(kind), " cannot depend on where its tile lies");
  where.require(kind != EffectKind::kHouseSheep || effect.where == Where::kInside,
                "housing cannot work only outside a pasture, as a fence must never take room away");
}

}  // namespace

Effects read_effects(const Reader& list, int least) {
  Effects effects;
  for (const Reader& table : list.list(least, 2)) {
    Effect& effect = effects.items[effects.size++];
    effect.kind = static_cast<EffectKind>(table["kind"].choice(kEffectNames));
    read_parameters(table, effect);
    read_where(table.optional("where"), effect);
  }
  return effects;
}

}  // namespace lowlands::tiefland
