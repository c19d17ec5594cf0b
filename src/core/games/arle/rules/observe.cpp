// The observation: the table, then a block for each farm with the observer's first.
#include "lowlands/base/writer.hpp"
#include "lowlands/games/arle/game.hpp"
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

constexpr int kPhases = static_cast<int>(Phase::kOver) + 1;
constexpr int kPrompts = static_cast<int>(Prompt::kClose) + 1;

void observe_farm(const Components& c, const Farm& farm, ByteWriter& out) {
  out.numbers(farm.stock.data(), kItems);
  for (int tool = 0; tool < kTools; ++tool) out.number(c.tool_count(farm, tool));
  out.number(farm.empty_land);
  out.number(farm.dikes);
  out.numbers(farm.moors.data(), kBoardwalk + 1);
  for (const u8 vehicle : farm.vehicles) {
    out.number(vehicle >> 4);
    out.number(singles_taken(vehicle));
    out.number(doubles_taken(vehicle));
  }
  out.numbers(farm.cargo.data(), kLoads + 1);
  out.flags<kDestinations>(farm.underway);
  out.flags<kDestinations>(farm.visited);
  out.flags<kBuildings>(farm.buildings);
  out.flags<kSpaces>(farm.workers);
  out.number(farm.bottlenecks);
}

}  // namespace

ObservationLayout Game::observation_layout() const {
  const int most_tiles = *std::ranges::max_element(c_.box);
  int most_tools = 0;
  for (const ToolTrack& track : c_.tools)
    most_tools = std::max<int>(most_tools, track.counts[track.last]);
  const int moors = c_.start.moors[kWetMoor] + c_.start.dehydrated_moors();
  const auto at_least_one = [](int high) { return std::max(high, 1); };
  ObservationLayout layout{
      {"half_year", 1, c_.half_years},
      {"is_summer", 1, 1},
      {"turns", 1, c_.turns()},
      {"is_starting_player", 1, 1},
      {"is_to_move", 1, 1},
      {"phase", kPhases, 1},
      {"prompt", kPrompts, 1},
      {"supply", kSupplies, at_least_one(most_tiles)},
      {"buildings", kBuildings, 1},
      {"houses", kFirstOfCategory[kSmallHouse], 1},
      {"action", kSpaces + kBuildings, 1},
      {"parts", kMaxParts, 1},
      {"part_under_way", kMaxParts, 1},
      {"uses_left", 1, 255},
      {"tools_moved", kTools, 1},
      {"loading", 1, kMaxTileSize},
      {"flipping", kItems - kHandcart, 1},
      {"trip", kDestinations, 1},
      {"sales_made", 8, 1},
      {"cuts", 1, 255},
      {"newborn", kAnimals, at_least_one(c_.housing.max_births)},
      {"late_stables", 1, at_least_one(c_.box[supply_of(kStable)])},
      {"late_animals", kAnimals, 255},
      {"debt_goods", kGoods, 1},
      {"debt", 4, 255},
  };
  for (int seat = 0; seat < c_.players; ++seat) {
    const auto add = [&](std::string_view name, int size, int high) {
      layout.push_back({cat(seat == 0 ? "own_" : "rival_", name), size, at_least_one(high)});
    };
    add("goods_track", kTrackGoods, c_.limit[kFood]);
    add("goods", kGoods - kTrackGoods, 255);
    add("tiles", kPeatBoat - kGoods, most_tiles);
    add("equipment", kEquipmentKinds, c_.barn_spaces);
    add("tools", kTools, most_tools);
    add("empty_land", 1, c_.mainland + c_.dike_land[c_.last_dike]);
    add("dikes", 1, c_.last_dike);
    add("moors", kBoardwalk + 1, std::max<int>(moors, c_.start.moors[kBoardwalk]));
    add("vehicles", 3 * kMaxVehicles, kItems - kHandcart);
    add("cargo", kLoads + 1, kMaxTileSize * (c_.barn_spaces + 1));
    add("underway", kDestinations, 1);
    add("visited", kDestinations, 1);
    add("buildings", kBuildings, 1);
    add("workers", kSpaces, 1);
    add("bottlenecks", 1, 255);
  }
  return layout;
}

void Game::observe(const View& view, u8* bytes) const {
  const State& state = view.known;
  const int seat = std::max(view.seat, 0);
  ByteWriter out(bytes);
  out.number(state.half_year + 1);
  out.number(state.is_summer());
  out.number(state.turn);
  out.number(state.starter == seat);
  out.number(current_player(state) == seat);
  out.flags<kPhases>(bit(static_cast<int>(state.phase)));
  out.flags<kPrompts>(bit(static_cast<int>(state.prompt)));
  out.numbers(state.supply.data(), kSupplies);
  out.flags<kBuildings>(state.available);
  out.flags<kFirstOfCategory[kSmallHouse]>(state.houses);
  out.flags<kSpaces + kBuildings>((state.parts | state.left) != 0 ? bit(state.action) : 0);
  out.flags<kMaxParts>(state.parts);
  out.flags<kMaxParts>(state.left != 0 ? bit(state.part) : 0);
  out.number(state.left);
  out.flags<kTools>(state.tools_moved);
  out.number(state.stowing);
  out.flags<kItems - kHandcart>(bit(state.flipping) >> kHandcart);
  out.flags<kDestinations>(bit(state.destination) >> 1);
  out.flags<8>(state.sold);
  out.number(state.cuts);
  out.numbers(state.newborn.data(), kAnimals);
  out.number(state.late.stables);
  out.numbers(state.late.animals.data(), kAnimals);
  out.flags<kGoods>(state.debt.is_due() ? payable_goods(c_, state) : 0);
  for (const u8 owed :
       {state.debt.wood, state.debt.clay, state.debt.materials, state.debt.animals}) {
    out.number(owed);
  }
  for (int i = 0; i < c_.players; ++i) observe_farm(c_, state.farms[seat ^ i], out);
}

}  // namespace lowlands::arle
