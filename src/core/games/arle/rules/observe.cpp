// The observation: the table, then a block for each farm with the observer's first.
#include "lowlands/games/arle/game.hpp"
#include "lowlands/games/arle/rules/rules.hpp"
#include "lowlands/kit/seats.hpp"

namespace lowlands::arle {
namespace {

constexpr int kPhases = static_cast<int>(Phase::kOver) + 1;
constexpr int kPrompts = static_cast<int>(Prompt::kClose) + 1;

void describe_decision(const Components& c, const State& state, auto& out) {
  out.section("houses", 1).template flags<kFirstOfCategory[kSmallHouse]>(state.houses);
  out.section("action", 1)
      .template flags<kSpaces + kBuildings>(u64{state.has_action()} << state.action);
  out.section("parts", 1).template flags<kMaxParts>(state.parts);
  out.section("part_under_way", 1).template flags<kMaxParts>(u64{state.left != 0} << state.part);
  out.section("uses_left", 255).number(state.left);
  out.section("tools_moved", 1).template flags<kTools>(state.tools_moved);
  out.section("loading", kMaxTileSize).number(state.stowing);
  out.section("flipping", 1).template flags<kItems - kHandcart>(bit(state.flipping) >> kHandcart);
  out.section("trip", 1).template flags<kDestinations>(bit(state.destination) >> 1);
  out.section("sales_made", 1).template flags<kMaxSales>(state.sold);
  out.section("cuts", 255).number(state.cuts);
  out.section("newborn", c.housing.max_births).numbers(state.newborn);
  out.section("late_stables", c.box[supply_of(kStable)]).number(state.late.stables);
  out.section("late_animals", 255).numbers(state.late.animals);
  const Debt& debt = state.debt;
  out.section("debt_goods", 1).template flags<kGoods>(debt.is_due() ? payable_goods(c, state) : 0);
  out.section("debt", 255);
  for (const u8 owed : {debt.wood, debt.clay, debt.materials, debt.animals}) out.number(owed);
}

void describe_farm(const Components& c, const Farm& farm, const char* whose, auto& out) {
  const u8* const stock = farm.stock.data();
  const int moors = c.start.moors[kWetMoor] + c.start.dehydrated_moors();
  out.section("goods_track", c.limit[kFood], whose).numbers(stock, kTrackGoods);
  out.section("goods", 255, whose).numbers(stock + kTrackGoods, kGoods - kTrackGoods);
  out.section("tiles", c.most_tiles, whose).numbers(stock + kGoods, kPeatBoat - kGoods);
  out.section("equipment", c.barn_spaces, whose).numbers(stock + kPeatBoat, kEquipmentKinds);
  out.section("tools", c.most_tools, whose);
  for (int tool = 0; tool < kTools; ++tool) out.number(c.tool_count(farm, tool));
  out.section("empty_land", c.mainland + c.dike_land[c.last_dike], whose).number(farm.empty_land);
  out.section("dikes", c.last_dike, whose).number(farm.dikes);
  out.section("moors", std::max<int>(moors, c.start.moors[kBoardwalk]), whose).numbers(farm.moors);
  u8* slot = out.section("vehicles", kItems - kHandcart, whose).zeros(3 * kMaxVehicles);
  for (const u8 vehicle : farm.parked()) {
    *slot++ = static_cast<u8>(vehicle_item(vehicle) - kPlow);
    *slot++ = static_cast<u8>(singles_taken(vehicle));
    *slot++ = static_cast<u8>(doubles_taken(vehicle));
  }
  out.section("cargo", kMaxTileSize * (c.barn_spaces + 1), whose).numbers(farm.cargo);
  out.section("underway", 1, whose).template flags<kDestinations>(farm.underway);
  out.section("visited", 1, whose).template flags<kDestinations>(farm.visited);
  out.section("buildings", 1, whose).template flags<kBuildings>(farm.buildings);
  out.section("workers", 1, whose).template flags<kSpaces>(farm.workers);
  out.section("bottlenecks", 255, whose).number(farm.bottlenecks);
}

}  // namespace

void Game::describe(const View& view, auto& out) const {
  const State& state = view.known;
  const Seats seats{std::max(view.seat, 0), c_.players};
  out.section("half_year", c_.half_years).number(state.half_year + 1);
  out.section("is_summer", 1).number(state.is_summer());
  out.section("turns", c_.turns()).number(state.turns_taken);
  out.section("is_starting_player", 1).number(state.starter == seats.first);
  out.section("is_to_move", 1).number(current_player(state) == seats.first);
  out.section("phase", 1).template flags<kPhases>(bit(static_cast<int>(state.phase)));
  out.section("prompt", 1).template flags<kPrompts>(bit(static_cast<int>(state.prompt)));
  out.section("supply", c_.most_tiles).numbers(state.supply);
  out.section("buildings", 1).template flags<kBuildings>(state.available);
  describe_decision(c_, state, out);
  for (int place = 0; place < c_.players; ++place) {
    describe_farm(c_, state.farms[seats.at(place)], place == 0 ? "own_" : "rival_", out);
  }
}

}  // namespace lowlands::arle
