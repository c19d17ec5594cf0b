// A position as a table, and back.
#include "lowlands/games/arle/files/reading.hpp"
#include "lowlands/kit/seats.hpp"

namespace lowlands::arle {
namespace {

constexpr NameSpan kMaterialNames = item_names(kWood, kPeat);
constexpr NameSpan kStarterNames = NameSpan(kBuildingNames).first(kFirstOfCategory[kSmallHouse]);

u8 read_indices(const Reader& list, int size) {
  u32 bits = 0;
  for (const Reader& entry : list.list(0, size)) {
    const int index = entry.integer(0, size - 1);
    entry.require(!has_bit(bits, index), "is listed twice");
    bits |= bit(index);
  }
  return static_cast<u8>(bits);
}

// The counts that are not 0, by name.
Value count_table(const u8* counts, NameSpan names) {
  Value table = Value::table();
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (counts[i] != 0) table.set(names[i], counts[i]);
  }
  return table;
}

void read_counts(const Reader& table, NameSpan names, u8* counts) {
  for (const auto& [index, count] : table.entries(names)) counts[index] = count.byte();
}

Value write_farm(const Components& c, const State& state, int seat) {
  const Farm& farm = state.farms[seat];
  Value tools = Value::table();
  for (int tool = 0; tool < kTools; ++tool) tools.set(kToolNames[tool], c.tool_count(farm, tool));
  Value dehydrated = Value::list();
  for (int peat = kMaxMoorPeat; peat > 0; --peat) {
    for (int i = 0; i < farm.moors[peat]; ++i) dehydrated.push(peat);
  }
  const Value vehicles = Value::list_of(farm.parked(), [](u8 vehicle) {
    return Value::table({{"name", kItemNames[vehicle_item(vehicle)]},
                         {"singles_taken", singles_taken(vehicle)},
                         {"doubles_taken", doubles_taken(vehicle)}});
  });
  return Value::table({
      {"goods", count_table(farm.stock.data(), kGoodNames)},
      {"tools", tools},
      {"tiles", count_table(&farm.stock[kGoods], kTileNames)},
      {"buildings", name_list(farm.buildings, kBuildingNames)},
      {"dikes", farm.dikes},
      {"moors", farm.moors[kWetMoor]},
      {"dehydrated_moors", dehydrated},
      {"boardwalk_peat", farm.moors[kBoardwalk]},
      {"peat_boats", farm.stock[kPeatBoat]},
      {"plows", farm.stock[kPlow]},
      {"vehicles", vehicles},
      {"cargo", count_table(farm.cargo.data(), kCargoNames)},
      {"underway", name_list(farm.underway, kDestinationNames)},
      {"visited", name_list(farm.visited, kDestinationNames)},
      {"workers", name_list(farm.workers, kSpaceNames)},
      {"bottlenecks", farm.bottlenecks},
  });
}

Farm read_farm(const Components& c, const Reader& table) {
  Farm farm{};
  read_counts(table["goods"], kGoodNames, farm.stock.data());
  for (const auto& [tool, count] : table.optional("tools").entries(kToolNames)) {
    const ToolTrack& track = c.tools[tool];
    const int wanted = count.integer(track.counts[0], track.counts[track.last]);
    while (track.counts[farm.tools[tool]] < wanted) ++farm.tools[tool];
    count.require(c.tool_count(farm, tool) == wanted, "the track has no space for ", wanted);
  }
  read_counts(table["tiles"], kTileNames, &farm.stock[kGoods]);
  farm.buildings = static_cast<u32>(table.optional("buildings").name_set(kBuildingNames));
  farm.dikes = table.optional("dikes").byte(0, c.last_dike);
  farm.moors[kWetMoor] = table.optional("moors").byte(0, c.start.moors[kWetMoor]);
  for (const Reader& peat : table.optional("dehydrated_moors").list(0, 12)) {
    ++farm.moors[peat.integer(1, c.moor_peat)];
  }
  farm.moors[kBoardwalk] = table.optional("boardwalk_peat").byte(0, c.start.moors[kBoardwalk]);
  farm.stock[kPeatBoat] = table.optional("peat_boats").byte();
  farm.stock[kPlow] = table.optional("plows").byte();
  for (const auto& [i, entry] : numbered(table.optional("vehicles").list(0, kMaxVehicles))) {
    const int item = kHandcart + entry["name"].choice(kVehicleNames);
    const Equipment& piece = c.equipment_of(item);
    ++farm.stock[item];
    farm.vehicles[i] = empty_vehicle(item) +
                       entry.optional("singles_taken").byte(0, piece.singles) +
                       kDoubleTaken * entry.optional("doubles_taken").byte(0, piece.doubles);
  }
  std::ranges::sort(farm.vehicles, std::greater{});
  read_counts(table.optional("cargo"), kCargoNames, farm.cargo.data());
  farm.underway = static_cast<u16>(table.optional("underway").name_set(kDestinationNames));
  farm.visited = static_cast<u16>(table.optional("visited").name_set(kDestinationNames));
  farm.workers = static_cast<u32>(table.optional("workers").name_set(kSpaceNames));
  farm.bottlenecks = table.optional("bottlenecks").byte();
  return farm;
}

Value write_action(const State& state) {
  Value action = Value::table();
  action.set(state.action < kSpaces ? "space" : "building", action_key(state.action));
  action.set("parts", Value::list_of(Bits(state.parts)));
  if (state.left != 0) action.set("under_way", state.part).set("left", state.left);
  if (state.tools_moved != 0) action.set("tools_moved", name_list(state.tools_moved, kToolNames));
  if (state.must_act != 0) action.set("must_act", true);
  return action;
}

void read_action_under_way(const Components& c, const Reader& action, State& state) {
  const Reader building = action.optional("building");
  state.action = static_cast<u8>(building.present() ? kSpaces + building.choice(kBuildingNames)
                                                    : action["space"].choice(kSpaceNames));
  state.parts = read_indices(action.optional("parts"), kMaxParts);
  state.part = action.optional("under_way").byte(0, kMaxParts - 1);
  state.left = action.optional("left").byte();
  state.tools_moved = static_cast<u16>(action.optional("tools_moved").name_set(kToolNames));
  if (c.workers_must_act) state.must_act = action.optional("must_act").boolean() ? 1 : 0;
}

Value write_debt(const Components& c, const Debt& debt) {
  Value table = Value::table();
  if (debt.ways[0] != 0) {
    Value ways = Value::list();
    for (const BundleId way : debt.ways) {
      if (way != 0) ways.push(count_table(c.bundles[way].counts.data(), kGoodNames));
    }
    table.set("one_of", ways);
  }
  if (debt.wood != 0) table.set("wood", debt.wood);
  if (debt.clay != 0) table.set("clay", debt.clay);
  if (debt.materials != 0) {
    table.set("different_materials", debt.materials);
    table.set("materials_paid", name_list(debt.materials_paid, kMaterialNames));
  }
  if (debt.animals != 0) table.set("animals", debt.animals);
  return table;
}

Debt read_debt(const Components& c, const Reader& table) {
  Debt debt{};
  BundleId* way = debt.ways.data();
  for (const Reader& entry : table.optional("one_of").list(0, kMaxWays)) {
    Counts counts{};
    read_counts(entry, kGoodNames, counts.data());
    *way = find_bundle(c, counts);
    if (entry.require(*way != 0, "nothing costs this")) ++way;
  }
  debt.wood = table.optional("wood").byte();
  debt.clay = table.optional("clay").byte();
  debt.materials = table.optional("different_materials").byte(0, 4);
  debt.materials_paid = static_cast<u8>(table.optional("materials_paid").name_set(kMaterialNames));
  debt.animals = table.optional("animals").byte();
  return debt;
}

Value write_derived_farm(const Components& c, const State& state, int seat) {
  const Farm& farm = state.farms[seat];
  int travel = 0;
  for (const int place : Bits(farm.visited)) travel += c.destinations[place].size;
  Value vehicles = Value::list();
  for (const u8 vehicle : farm.parked()) {
    const Equipment& piece = c.equipment_of(vehicle_item(vehicle));
    vehicles.push(Value::table({{"singles", piece.singles}, {"doubles", piece.doubles}}));
  }
  return Value::table(
      {{"empty_land", farm.empty_land},
       {"travel", travel},
       {"animals_fit", seat == state.turn ? animals_fit(c, state) : animals_fit(c, farm)},
       {"workers_left", c.workers - workers_used(c, state, seat)},
       {"vehicles", vehicles}});
}

// What follows from the rest and the components. Nothing reads it back.
Value write_derived(const Components& c, const State& state, const std::string& asked) {
  Value supply = Value::table();
  for (int i = 0; i < kSupplies; ++i) supply.set(kSupplyNames[i], state.supply[i]);
  Value spaces = Value::list();
  for (int space = 0; space < kSpaces; ++space) {
    spaces.push(Value::table({{"name", kSpaceNames[space]},
                              {"season", kSeasonNames[has_bit(c.season[0], space) ? 0 : 1]},
                              {"fee", c.spaces[space].fee}}));
  }
  Value buildings = Value::list();
  for (const int index : Bits(state.buildings_in_play())) {
    buildings.push(Value::table({{"name", kBuildingNames[index]},
                                 {"category", kCategoryNames[category_of(index)]},
                                 {"points", 0.5 * c.buildings[index].points}}));
  }
  return Value::table({{"season", kSeasonNames[state.half_year % 2]},
                       {"prompt", kPromptNames[static_cast<int>(state.prompt)]},
                       {"question", asked.empty() ? Value() : Value(asked)},
                       {"next_starting_player", next_starter(c, state)},
                       {"supply", supply},
                       {"spaces", spaces},
                       {"buildings", buildings},
                       {"farms", write_seats(c, state, write_derived_farm)}});
}

}  // namespace

Value Game::write(const View& view) const {
  const State& state = view.known;
  Value table = Value::table({
      {"half_year", state.half_year + 1},
      {"phase", kPhaseNames[static_cast<int>(state.phase)]},
      {"turns", state.turns_taken},
      {"starting_player", state.starter},
      {"actor", state.turn},
      {"buildings", name_list(state.available, kBuildingNames)},
      {"farms", write_seats(c_, state, write_farm)},
  });
  if (state.houses != 0) table.set("houses", name_list(state.houses, kStarterNames));
  if (state.has_action()) table.set("action", write_action(state));
  if (state.stowing != 0) table.set("loading", state.stowing);
  if (state.flipping != 0) table.set("flipping", kItemNames[state.flipping]);
  if (state.destination != 0) {
    table.set("trip", Value::table({{"destination", kDestinationNames[state.destination - 1]},
                                    {"sales_made", Value::list_of(Bits(state.sold))}}));
  }
  if (state.cuts != 0) table.set("cuts", state.cuts);
  if (state.phase == Phase::kBreeding) {
    table.set("newborn", count_table(state.newborn.data(), kAnimalNames));
  }
  if (state.late != Latecomers{}) {
    table.set("late",
              Value::table({{"stables", state.late.stables},
                            {"animals", count_table(state.late.animals.data(), kAnimalNames)}}));
  }
  if (state.debt.is_due()) table.set("debt", write_debt(c_, state.debt));
  table.set("derived", write_derived(c_, state, question(state)));
  return table;
}

State Game::read(const Reader& reader, int /*seat*/) const {
  State state{};
  const int last_seat = c_.players - 1;
  state.half_year = reader["half_year"].byte(1, c_.half_years) - 1;
  state.phase = static_cast<Phase>(reader["phase"].choice(kPhaseNames));
  state.turns_taken = static_cast<u8>(reader.optional("turns").integer_or(
      state.phase >= Phase::kEndOfWork ? c_.turns() : 0, 0, c_.turns()));
  state.starter = reader.optional("starting_player").byte(0, last_seat);
  state.turn = static_cast<u8>(reader.optional("actor").integer_or(
      (state.starter + state.turns_taken) % c_.players, 0, last_seat));
  state.available = static_cast<u32>(reader["buildings"].name_set(kBuildingNames));
  for (const auto& [seat, table] : numbered(reader["farms"].list(c_.players, c_.players))) {
    state.farms[seat] = read_farm(c_, table);
  }
  state.houses = static_cast<u8>(reader.optional("houses").name_set(kStarterNames));
  read_action_under_way(c_, reader.optional("action"), state);
  state.stowing = reader.optional("loading").byte(0, kMaxTileSize);
  if (const Reader flipping = reader.optional("flipping"); flipping.present()) {
    state.flipping = static_cast<u8>(kHandcart + flipping.choice(kVehicleNames));
  }
  if (const Reader trip = reader.optional("trip"); trip.present()) {
    const int place = trip["destination"].choice(kDestinationNames);
    state.destination = static_cast<u8>(place + 1);
    state.sold = read_indices(trip.optional("sales_made"), c_.destinations[place].sales);
  }
  state.cuts = reader.optional("cuts").byte();
  read_counts(reader.optional("newborn"), kAnimalNames, state.newborn.data());
  const Reader late = reader.optional("late");
  const int stables = std::min(state.farm().stock[kStable], c_.box[supply_of(kStable)]);
  state.late.stables = late.optional("stables").byte(0, stables);
  read_counts(late.optional("animals"), kAnimalNames, state.late.animals.data());
  state.debt = read_debt(c_, reader.optional("debt"));
  reader.optional("derived");
  derive(c_, state);
  return state;
}

}  // namespace lowlands::arle
