// Reads a component set.
#include "lowlands/games/arle/files/reading.hpp"

namespace lowlands::arle {
namespace {

constexpr NameList<3> kMoorNames{"moor", "dehydrated_moor", "small_boardwalk"};

int read_points(const Reader& points) { return points.halves(-99, 99); }

std::vector<int> read_points(const Reader& list, int least, int most) {
  std::vector<int> points;
  for (const Reader& entry : list.list(least, most)) points.push_back(read_points(entry));
  return points;
}

// For each count, how many of the listed numbers it reaches.
ByCount<u8> read_reached(const Reader& list) {
  ByCount<u8> reached{};
  for (const int threshold : read_rising(list, 0, kMaxSteps, 255, 1)) {
    for (int count = threshold; count < 256; ++count) ++reached[count];
  }
  return reached;
}

void read_goods_track(Components& c, const Reader& track) {
  const int length = track["length"].integer(1, kMaxAmount);
  c.limit.fill(255);
  std::fill_n(c.limit.begin(), kTrackGoods, length);
  c.limit[kFood] = static_cast<u8>(length * track["food_indicators"].integer(1, 4));
  c.depot_factor = track["depot_factor"].integer(1, 9);
  const ByCount<u8> reached = read_reached(track["point_spaces"]);
  for (int count = 0; count <= length; ++count) c.track_points[count] = 2 * reached[count];
}

void read_dikes(Components& c, const Reader& dikes) {
  c.housing.dikes = dikes["animals"].integer(0, 30);
  const std::vector<int> land = read_rising(dikes["land"], 1, kMaxDikes + 1, 30, 0);
  const int size = static_cast<int>(land.size());
  c.last_dike = size - 1;
  std::ranges::copy(land, c.dike_land.begin());
  std::ranges::copy(read_points(dikes["points"], size, size), c.dike_points.begin());
}

std::vector<int> read_births(const Reader& list, int room, int& litter, int& parents) {
  std::vector<int> births;
  for (const auto& [animals, entry] : numbered(list.list(room + 1, room + 1))) {
    births.push_back(entry.integer(0, std::min(animals, room - animals)));
    litter = std::max(litter, births.back());
    if (births.back() != 0) parents = std::min(parents, animals);
  }
  return births;
}

void read_housing(Components& c, const Reader& table) {
  Housing& housing = c.housing;
  housing.land = table["empty_land"].integer(1, 4);
  housing.stall = table["stall"].integer(1, 4);
  housing.stable = table["stable"].integer(1, 8);
  housing.park = table["park"].integer(0, 8);
  housing.stall_births =
      read_births(table["stall_births"], housing.stall, housing.stall_litter, housing.parents);
  housing.stable_births =
      read_births(table["stable_births"], housing.stable, housing.stable_litter, housing.parents);
}

// Which tiles share a supply, and which flip, is part of the rules: the file can only agree.
void read_tile(Components& c, const Reader& table, int item) {
  const int supply = supply_of(item);
  table["supply"].choice(std::array{kSupplyNames[supply]});
  if (supply != 0 && item == front_of(supply)) {
    table["flips_to"].choice(std::array{kItemNames[item + 1]});
  }
  c.item_points[item] = static_cast<i16>(read_points(table["points"]));
}

void read_vehicle_spaces(Components& c, const Reader& list, int item) {
  Equipment& piece = c.equipment[item - kPeatBoat];
  int previous = 0;
  bool has_adjacent_singles = false;
  for (const Reader& entry : list.list(0, item >= kHandcart ? kMaxTileSize : 0)) {
    const int size = entry.integer(1, is_large(item) ? 2 : 1);
    ++(size == 1 ? piece.singles : piece.doubles);
    has_adjacent_singles |= size == 1 && previous == 1;
    previous = size;
  }
  list.require(piece.doubles == 0 || (piece.doubles == 1 && !has_adjacent_singles),
               "a vehicle with a Double Space has no other, and no two Single Spaces in a row");
  if (item >= kHandcart && item != front_of(supply_of(item))) {
    const Equipment& front = c.equipment_of(item - 1);
    list.require(piece.singles >= front.singles && piece.doubles >= front.doubles,
                 "must have room for whatever was loaded before the flip");
  }
}

void read_barn(Components& c, const Reader& root) {
  const Reader barn = root["barn"];
  const int small = barn["small_spaces"].integer(0, kMaxVehicles);
  c.large_spaces = barn["large_spaces"].integer(0, kMaxVehicles - small);
  c.small_spaces = small + barn["shared_spaces"].integer(0, c.large_spaces);
  c.barn_spaces = small + c.large_spaces;
  c.boat_peat = root["peat_boat"]["peat"].integer(1, kMaxAmount);
  c.boat_goods =
      static_cast<u32>(root["peat_boat"]["options"].name_set(item_names(0, kTrackGoods)));

  for (const auto& [item, table] :
       numbered(read_named(root["equipment"], kEquipmentNames), kPeatBoat)) {
    read_tile(c, table, item);
    table["large"].require(table["large"].boolean() == is_large(item), "cannot be changed");
    c.equipment[item - kPeatBoat].cost = read_cost(c, table["cost"]);
    read_vehicle_spaces(c, table["spaces"], item);
  }
  for (const auto& [which, table] : numbered(read_named(root["loads"], names_of(kLoaded)))) {
    table["becomes"].choice(std::array{kCargoNames[which]});
    c.loads[which] = {table["size"].byte(1, kMaxTileSize), table["peat"].byte(0, kMaxAmount)};
  }
}

void read_tools(Components& c, const Reader& list) {
  ToolTrack* track = c.tools.data();
  for (const Reader& table : read_named(list, kToolNames)) {
    track->cost = read_cost(c, table["cost"]);
    const std::vector<int> counts = read_rising(table["counts"], 1, kMaxSteps, 30, 1);
    const int size = static_cast<int>(counts.size());
    std::ranges::copy(counts, track->counts.begin());
    std::ranges::copy(read_points(table["points"], size, size), track->points.begin());
    track++->last = static_cast<u8>(size - 1);
  }
}

// The subject of the move that sells these items, or -1 if they cannot be sold.
int sale_subject(const Bundle& items, bool is_any_animal) {
  constexpr u32 kFabrics = bit(kLinen) | bit(kWoolen) | bit(kLeather);
  if (items.kinds == 0 || has_bit(items.kinds, kFood)) return -1;
  const int first = lowest_bit(items.kinds);
  if (items.kinds == kFabrics) return kSellFabrics;
  if (items.kinds == kFabrics << (kSummerWear - kLinen)) return kSellClothing;
  if ((items.kinds & (low_bits(kPeatBoat) - low_bits(kForest))) != 0) return -1;
  if (first >= kPeatBoat) return kSellPeatBoat + first - kPeatBoat;
  return is_any_animal ? kSellAsAnimal + first - kSheep : first;
}

void read_sale(Components& c, const Reader& table, Destination& place) {
  const u8 sale = place.sales++;
  const u8 food = table["food"].byte();
  const std::vector<Reader> entries = table["items"].list(1, kMaxWays);
  if (const Reader moor = entries[0].optional("moor_tile"); moor.present()) {
    moor.integer(1, 1);
    moor.require(entries.size() == 1 && place.moor_sale < 0, "must be the only moor sold here");
    place.moor_sale = sale;
    place.moor_food = food;
    return;
  }
  std::vector<BundleId> bundles;
  bool is_any_animal = entries.size() > 1;
  for (const Reader& entry : entries) {
    bundles.push_back(read_bundle(c, entry, item_names(0, kHandcart)));
    const Bundle& items = c.bundles[bundles.back()];
    is_any_animal &= popcount(items.kinds) == 1 &&
                     items.counts[kSheep] + items.counts[kCattle] + items.counts[kHorse] == 1;
  }
  for (std::size_t i = 0; i < bundles.size(); ++i) {
    const int subject = sale_subject(c.bundles[bundles[i]], is_any_animal);
    const Move move = move_of(Verb::kSell, subject);
    entries[i].require(subject >= 0, "must be goods other than Food, Fields, Plows or Peat Boats");
    entries[i].require(std::ranges::find(place.offers, move, &Offer::move) == place.offers.end(),
                       "another sale here starts with the same item");
    place.offers.push_back({move, bundles[i], sale, food});
  }
}

void read_travel(Components& c, const Reader& list, const Reader& track) {
  for (const auto& [index, table] : numbered(read_named(list, kDestinationNames))) {
    Destination& place = c.destinations[index];
    place.size = table["size"].byte(1, kMaxTileSize);
    for (const Reader& sale : table["sales"].list(1, kMaxSales)) read_sale(c, sale, place);
  }
  const std::vector<int> points = read_points(track, 1, kMaxTileSize * kDestinations + 1);
  for (u32 visited = 0; visited < c.travel_points.size(); ++visited) {
    std::size_t covered = 0;
    for (const int index : Bits(visited)) covered += c.destinations[index].size;
    c.travel_points[visited] = static_cast<i16>(points[std::min(covered, points.size() - 1)]);
  }
}

void read_moors(Components& c, const Reader& list, const Reader& start) {
  const std::vector<Reader> moors = read_named(list, kMoorNames);
  c.moor_land = moors[0]["land"].integer(0, 4);
  moors[0]["peat"].integer(0, 0);
  moors[1]["land"].integer(c.moor_land, c.moor_land);
  c.moor_peat = moors[1]["peat"].integer(1, kMaxMoorPeat);
  c.boardwalk_land = moors[2]["land"].integer(0, 4);
  c.wet_moor_points = read_points(moors[0]["points"]);
  c.dehydrated_moor_points = read_points(moors[1]["points"]);
  c.boardwalk_points = read_points(moors[2]["points"]);
  c.start.moors[kWetMoor] = start.optional(kMoorNames[0]).byte(0, 6);
  c.start.moors[c.moor_peat] = start.optional(kMoorNames[1]).byte(0, 6);
  c.start.moors[kBoardwalk] =
      start.optional(kMoorNames[2]).byte(0, 1) * moors[2]["peat"].byte(1, 30);
}

void read_start(Components& c, const Reader& start) {
  Farm& farm = c.start;
  for (const std::string_view key : {"goods", "supply"}) {
    for (const auto& [good, count] : start[key].entries(kGoodNames)) {
      farm.stock[good] +=
          count.byte(0, std::min<int>(kMaxAmount, c.limit[good] - farm.stock[good]));
    }
  }
  for (const auto& [tile, count] : start["tiles"].entries(kTileNames)) {
    farm.stock[kGoods + tile] = count.byte(0, 6);
  }
  const int empty = start["empty_land"].integer(0, 30);
  start.stop_if_failed();
  c.mainland = empty + c.dike_land[0] - count_empty_land(c, farm);
  farm.empty_land = static_cast<u8>(count_empty_land(c, farm));
  for (int supply = 0; supply < kSupplies; ++supply) {
    const int each = farm.tiles_from(supply);
    start["tiles"].require(c.players * each <= c.box[supply], "the supply has only ", c.box[supply],
                           " of ", kSupplyNames[supply]);
  }
  start["supply"].require(animals_fit(c, farm), "the animals do not fit on the Home Board");
}

void read_inventorying(Components& c, const Reader& root) {
  c.sheep_milk = read_reached(root["milking"]["sheep"]);
  c.cattle_milk = read_reached(root["milking"]["cattle"]);
  c.fleece = read_reached(root["shearing"]["sheep"]);
  for (int i = 0; i < std::ssize(c.harvest); ++i) {
    c.harvest[i] = read_bundle(c, root["harvest"][kTileNames[i]], item_names(0, kSheep));
  }
  // At these limits the bottlenecks of the longest game still fit a byte.
  c.november_food = root["sustenance"]["november_food"].integer(0, 9);
  c.november_peat = root["sustenance"]["november_peat"].integer(0, 9);
  c.may_food = root["sustenance"]["may_food"].integer(0, 9);
}

void read_scoring(Components& c, const Reader& scoring, const Reader& goods) {
  std::ranges::copy(read_points(scoring["animals"], kAnimals, kAnimals), c.animal_points.begin());
  c.no_large_vehicle_points = read_points(scoring["no_large_vehicle"]);
  c.bottleneck_points = read_points(scoring["bottleneck"]);
  c.solo_target = scoring["solo_target"].halves(-999, 999);
  for (const auto& [good, points] : goods.entries(kGoodNames)) {
    c.item_points[good] = static_cast<i16>(read_points(points));
    // The shipped sets write these with a point, and the digest tells 1.0 from 1.
    points.respell(c.item_points[good] / 2.0);
  }
}

}  // namespace

Components::Components(int seats, int rules_version, const Reader& root)
    : players(seats),
      workers_must_act(rules_version >= 2),
      animals_need_homes_at_once(rules_version >= 2) {
  Components& c = *this;
  half_years = root["calendar"]["half_years"].integer(1, 17);
  workers = root["calendar"]["workers"].integer(1, 8);
  // Few enough Stalls and Stables that Housing::occupancies has a bit for all of their animals.
  constexpr std::array<int, kSupplies> kMostTiles{30, 30, 12, 5, 30, 30, 30, 30};
  for (int i = 0; i < kSupplies; ++i)
    box[i] = root["supply"][kSupplyNames[i]].byte(0, kMostTiles[i]);
  read_goods_track(c, root["goods_track"]);
  read_dikes(c, root["dikes"]);
  read_housing(c, root["housing"]);
  int item = kGoods;
  for (const Reader& table : read_named(root["tiles"], kTileNames)) read_tile(c, table, item++);
  read_barn(c, root);
  read_tools(c, root["tools"]);
  read_spaces(c, root["spaces"]);
  read_buildings(c, root["buildings"]);
  for (int deck = 0; deck < std::ssize(kDrawn); ++deck) {
    const Category category = kDrawn[deck];
    draws[deck] =
        root["draw"][kCategoryNames[category]].integer(0, popcount(buildings_of(category)));
  }
  first_game = read_setup(c, root["first_game"]["buildings"]);
  read_travel(c, root["destinations"], root["scoring"]["travel"]);
  read_inventorying(c, root);
  read_scoring(c, root["scoring"], root["goods_points"]);
  read_moors(c, root["moors"], root["start"]["moors"]);
  read_start(c, root["start"]);
  root.stop_if_failed();
  root["spaces"].require(fill_tables(c), "the effects could make a game endlessly long");
  root.stop_if_failed();
}

}  // namespace lowlands::arle
