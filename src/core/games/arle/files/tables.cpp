// The tables that follow from a component set, and a bound on the length of a game.
#include "lowlands/games/arle/files/reading.hpp"

namespace lowlands::arle {
namespace {

void fill_food_points(Components& c) {
  const int length = c.limit[kGrain];
  // The best split, one indicator at a time. Food that is left over never loses a point.
  for (int indicator = 0; indicator < c.limit[kFood] / length; ++indicator) {
    for (int food = c.limit[kFood]; food >= 0; --food) {
      int best = 0;
      for (int here = 0; here <= std::min(food, length); ++here) {
        best = std::max(best, c.food_points[food - here] + c.track_points[here]);
      }
      c.food_points[food] = static_cast<i16>(best);
    }
  }
}

void fill_occupancies(Housing& housing, int box_stalls, int max_stables) {
  housing.max_stalls = box_stalls + 2 * max_stables;
  housing.max_births = housing.most_births(housing.max_stalls, max_stables);
  auto& occupancies = housing.occupancies;
  occupancies.assign(housing.row(0, max_stables + 1), 0);
  occupancies[0] = 1;
  const auto add_place = [&](std::size_t from, std::size_t to, const std::vector<int>& births) {
    for (int animals = 0; animals < std::ssize(births); ++animals) {
      for (int born = births[animals]; born <= housing.max_births; ++born) {
        occupancies[to + born] |= occupancies[from + born - births[animals]] << animals;
      }
    }
  };
  for (int stables = 0; stables <= max_stables; ++stables) {
    if (stables > 0)
      add_place(housing.row(0, stables - 1), housing.row(0, stables), housing.stable_births);
    for (int stalls = 1; stalls <= housing.max_stalls; ++stalls) {
      add_place(housing.row(stalls - 1, stables), housing.row(stalls, stables),
                housing.stall_births);
    }
  }
}

void fill_room(Components& c, int item) {
  const Equipment& piece = c.equipment_of(item);
  for (int taken = 0; taken <= kLoadBits; ++taken) {
    const u8 vehicle = static_cast<u8>(empty_vehicle(item) | taken);
    const int singles = piece.singles - singles_taken(vehicle);
    int longest = is_large(item) ? singles : 0;
    if (piece.doubles != 0) longest = doubles_taken(vehicle) == 0 ? 2 + singles : 0;
    for (int size = 1; size <= kMaxTileSize; ++size) {
      if (size == 1 ? singles > 0 : size <= longest) c.room[vehicle] |= bit(size);
    }
  }
}

// Whether the part gives every farm a good that has no limit.
bool always_yields(const Components& c, const Effect& effect) {
  if (effect.kind != Kind::kGain && effect.kind != Kind::kChoose) return false;
  const u32 goods = effect.kind == Kind::kGain ? c.bundles[effect.goods].kinds : effect.options;
  // No farm has less of anything than the empty one, but thresholds need not raise the amount.
  return goods >> kTrackGoods != 0 && effect.steps == 0 && times(c, Farm{}, effect) != 0;
}

u32 buildings_needing(const Components& c, Item good) {
  return those_below<kBuildings>([&](int building) {
    const Cost& cost = c.buildings[building].cost;
    return std::ranges::all_of(std::span(cost.ways).first(cost.size),
                               [&](BundleId way) { return has_bit(c.bundles[way].kinds, good); });
  });
}

constexpr int kPeatWeight = 3;

int weight_of(int item) {
  if (item == kPeat) return kPeatWeight;
  if (item >= kGrain && item <= kWool) return 2;
  return item == kTimber || item == kBrick || item >= kSheep ? 1 : 0;
}

// Any-time actions are paid for in weight, so each thing that brings weight is charged here for the
// any-time moves that it may later allow.
class Bound {
 public:
  explicit Bound(const Components& c) : c_(c) {
    // A farm with more of everything than any can have.
    richest_.empty_land = static_cast<u8>(c.mainland + c.dike_land[c.last_dike]);
    for (int item = kGoods; item < kItems; ++item) richest_.stock[item] = c.box[supply_of(item)];
    const int herd = std::min(255, animal_capacity(c, richest_));
    for (int animal = kSheep; animal <= kHorse; ++animal) richest_.stock[animal] = herd;
    for (int tool = 0; tool < kTools; ++tool) richest_.tools[tool] = c.tools[tool].last;
    for (const Bundle& bundle : c.bundles) {
      payment_ = std::max(payment_, kMaxWays + bundle.counts[kWood] + bundle.counts[kClay]);
    }
    for (const int house : Bits(buildings_of(kSmallHouse))) {
      const Effect& effect = c.action_of(house).effects[0];
      const Counts& paid = c.bundles[effect.trades[0].pay].counts;
      per_weight_ = std::max(per_weight_, 1 + paid[kWood] + paid[kClay] + effect.cut_peat);
    }
  }

  i64 one_player() const {
    i64 space = 0;
    i64 once = c_.box[supply_of(kStable)] * (1 + payment_);
    i64 houses = 0;
    for (int i = 0; i < kSpaces; ++i) space = std::max(space, action(c_.actions[i]));
    for (int i = 0; i < kBuildings; ++i) {
      (category_of(i) == kStarterHouse ? houses : once) += 1 + action(c_.action_of(i));
    }
    i64 weights =
        kMoorPeatWeight * (c_.start.moors[kBoardwalk] +
                           c_.moor_peat * (c_.start.moors[kWetMoor] + c_.start.dehydrated_moors()));
    for (int good = 0; good < kGoods; ++good) weights += weight_of(good) * c_.start.stock[good];
    i64 yield = weight_of(kWool) * c_.fleece.back() + c_.housing.max_births;
    for (int i = 0; i < std::ssize(c_.harvest); ++i) {
      yield += weight(c_.bundles[c_.harvest[i]]) * richest_.stock[kGrainField + i];
    }
    for (const Destination& place : c_.destinations) once += place.sales + 1;
    const i64 loading = kMaxTileSize * c_.barn_spaces * (2 + kPeatWeight * per_weight_);
    const i64 sustenance = 4 + c_.november_food + c_.november_peat + c_.may_food;
    // A turn may be a Laborer and the space that it imitates.
    const i64 half_year = c_.workers * (2 + 2 * space) + loading + houses + yield * per_weight_ +
                          c_.housing.max_births + sustenance;
    return c_.half_years * half_year + once + weights * per_weight_ + 1;
  }

 private:
  i64 action(const Action& parts) const {
    i64 moves = 0;
    for (const int part : Bits(parts.all_parts)) {
      const Effect& effect = parts.effects[part];
      const int uses = effect.steps != 0 ? *std::ranges::max_element(effect.amounts)
                                         : times(c_, richest_, effect);
      moves += 1 + uses * one_use(effect);
    }
    return moves;
  }

  i64 one_use(const Effect& effect) const {
    switch (effect.kind) {
      case Kind::kGain: return weight(c_.bundles[effect.goods]) * per_weight_;
      case Kind::kAdvance:
      case Kind::kDikes: return 0;
      case Kind::kCutPeat: return 1;
      case Kind::kChoose: return 1 + kPeatWeight * per_weight_;
      case Kind::kConvert: {
        int gained = 0;
        for (const Trade trade : effect.trades) {
          gained = std::max(gained, weight(c_.bundles[trade.gain]));
        }
        const int fallbacks = effect.replaceable != 0 ? kMaxAmount : 0;
        return 1 + payment_ + fallbacks + effect.cut_peat + gained * per_weight_;
      }
      default: return 1 + payment_ + per_weight_;
    }
  }

  const Components& c_;
  Farm richest_{};
  int payment_ = 0;     // The most moves that one payment takes.
  int per_weight_ = 1;  // The most moves that one any-time action takes.
};

}  // namespace

int weight(const Bundle& bundle) {
  int total = 0;
  for (const int item : Bits(bundle.kinds)) total += weight_of(item) * bundle.counts[item];
  return total;
}

bool fill_tables(Components& c) {
  fill_food_points(c);
  fill_occupancies(c.housing, c.box[supply_of(kStall)], c.box[supply_of(kStable)]);
  for (int item = kHandcart; item < kItems; ++item) fill_room(c, item);
  c.always_workable = those_below<kSpaces>([&c](int space) {
    return std::ranges::any_of(c.actions[space].effects,
                               [&c](const Effect& effect) { return always_yields(c, effect); });
  });
  c.built_of_timber = buildings_needing(c, kTimber);
  c.built_of_brick = buildings_needing(c, kBrick);
  c.most_tiles = std::ranges::max(c.box);
  for (const ToolTrack& t : c.tools) c.most_tools = std::max<int>(c.most_tools, t.counts[t.last]);
  const i64 length = c.players * Bound(c).one_player();
  c.max_length = static_cast<int>(length);
  return length <= 1'000'000'000;
}

}  // namespace lowlands::arle
