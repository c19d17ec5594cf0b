// Components and pending decisions in plain words.
#include "lowlands/games/arle/text/words.hpp"

namespace lowlands::arle {
namespace {

std::string bundle_phrase(const Components& c, BundleId id, int copies = 1) {
  if (c.bundles[id].kinds == 0) return "nothing";
  return join(Bits(c.bundles[id].kinds), " and ", [&](int item) {
    return cat(copies * c.bundles[id].counts[item], ' ', title(kItemNames[item]));
  });
}

std::string options_phrase(u32 options, NameSpan names) {
  return join(Bits(options), " or ", [=](int index) { return title(names[index]); });
}

// A part that is counted by something of which the farm has too little, as things stand.
std::string idle_phrase(const Components& c, const Effect& effect) {
  if (effect.steps != 0 || effect.per >= kItems) {
    return cat(effect_phrase(c, effect, 1), " (not with the farm as it is)");
  }
  return cat(effect_phrase(c, effect, effect.count), " for each ", title(kItemNames[effect.per]),
             " (none yet)");
}

}  // namespace

std::string title(std::string_view name) {
  std::string text(name);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '_') text[i] = ' ';
    if ((i == 0 || text[i - 1] == ' ') && text[i] >= 'a') text[i] += 'A' - 'a';
  }
  return text;
}

std::string ways_phrase(const Components& c, const std::array<BundleId, kMaxWays>& ways) {
  std::vector<std::string> parts{bundle_phrase(c, ways[0])};
  for (int i = 1; i < kMaxWays && ways[i] != 0; ++i) parts.push_back(bundle_phrase(c, ways[i]));
  return join(parts, ", or ");
}

std::string materials_phrase(int count) {
  return count == 1 ? "1 Building Material" : cat(count, " different Building Materials");
}

std::string effect_phrase(const Components& c, const Effect& effect, int uses) {
  const std::string repeated = uses == 1 ? "" : cat(", up to ", uses, " times");
  const std::string price =
      effect.cost.ways[0] == 0 ? "" : cat(" for ", ways_phrase(c, effect.cost.ways));
  switch (effect.kind) {
    case Kind::kGain: return cat("take ", bundle_phrase(c, effect.goods, uses));
    case Kind::kAdvance:
      return cat("advance the ", title(kToolNames[effect.tool]), ' ', counted(uses, "step"));
    case Kind::kDikes: return cat("move ", counted(uses, "Dike"));
    case Kind::kChoose: return cat("take 1 ", options_phrase(effect.options, kGoodNames), repeated);
    case Kind::kConvert: {
      const auto trade = [&c](Trade one) {
        return cat(bundle_phrase(c, one.pay), " to ", bundle_phrase(c, one.gain));
      };
      return cat("convert ",
                 join(std::span(effect.trades).first(effect.num_trades), ", or ", trade), repeated,
                 effect.needs == 0 ? "" : cat(" while holding ", bundle_phrase(c, effect.needs)));
    }
    case Kind::kMaster: return cat("pay to advance up to ", counted(uses, "tool"));
    case Kind::kCutPeat: return cat("cut up to ", uses, " Peat");
    case Kind::kDehydrate: return "dehydrate a Moor";
    case Kind::kFlip: return "flip a tile";
    case Kind::kPlace:
      return cat("place a ", options_phrase(effect.options, names_of(kLaid)), price, repeated);
    case Kind::kStable: return cat("replace a Stall with a Stable", price);
    case Kind::kBuilding: return "build a building";
    case Kind::kEquipment:
      return cat(effect.is_free ? "take a " : "build a ",
                 options_phrase(effect.options, kEquipmentNames));
    case Kind::kFieldsToForests: return cat("replace a Field with a Forest", repeated);
    case Kind::kExchangeForPlows: return "exchange small equipment for Plows";
    case Kind::kImitate: return "imitate an occupied space";
    case Kind::kLoadPeat: return "load 1 Peat on a free Single Space in the Work Phase";
  }
  return {};
}

std::string debt_phrase(const Components& c, const Debt& debt) {
  if (debt.ways[0] != 0) return ways_phrase(c, debt.ways);
  if (debt.animals != 0) return counted(debt.animals, "animal");
  if (debt.wood != 0) return cat(debt.wood, " Wood or Timber");
  return debt.clay != 0 ? cat(debt.clay, " Clay or Brick") : materials_phrase(debt.materials);
}

std::string sales_phrase(const Components& c, int destination) {
  const Destination& place = c.destinations[destination];
  std::vector<std::string> sales(place.sales);
  for (const Offer& offer : place.offers) {
    std::string& sale = sales[offer.sale];
    sale = cat(bundle_phrase(c, offer.items),
               sale.empty() ? cat(" for ", offer.food, " Food") : " or ", sale);
  }
  if (place.moor_sale >= 0) sales[place.moor_sale] = cat("a moor for ", place.moor_food, " Food");
  return join(sales, "; ");
}

std::string parts_phrase(const Components& c, const State& state) {
  const Action& action = c.actions[state.action];
  std::vector<std::string> parts;
  for (const int part : Bits(open_parts(c, state))) {
    const Effect& effect = action.effects[part];
    const int uses = state.left != 0 ? state.left : times(c, state.farm(), effect);
    parts.push_back(uses == 0 ? idle_phrase(c, effect) : effect_phrase(c, effect, uses));
  }
  return join(parts, action.order == Order::kOne ? ", or " : " and/or ");
}

// It follows "is to".
std::string Game::question(const State& state) const {
  switch (state.prompt) {
    case Prompt::kNone: return {};
    case Prompt::kPayment: return cat("pay ", debt_phrase(c_, state.debt));
    case Prompt::kVehicle: return "choose a vehicle";
    case Prompt::kSale: return cat("sell ", sales_phrase(c_, state.destination - 1));
    case Prompt::kCut: return cat("cut up to ", state.cuts, " Peat");
    case Prompt::kNewborn: return "choose the newborn animals";
    case Prompt::kCrowded:
      return cat(has_window(c_, state) ? "release or sell" : "release",
                 " the animals that do not fit");
    case Prompt::kWorker: return "place a worker or pass";
    case Prompt::kHouse: return "use a Starter House";
    case Prompt::kRepeat:
    case Prompt::kChoice:
      return cat(parts_phrase(c_, state),
                 legal_moves(state).contains(move_of(Verb::kDone)) ? ", or be done" : "");
    default: break;
  }
  if (state.phase == Phase::kAction) return "end the turn";
  if (state.phase == Phase::kEndOfWork) return "end the Work Phase";
  if (state.phase == Phase::kVehiclesEmptied) return "take stock";
  return state.phase == Phase::kSustenance ? "pay the Sustenance" : "finish the game";
}

}  // namespace lowlands::arle
