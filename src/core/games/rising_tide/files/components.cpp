// Reading and checking a component set.
#include <algorithm>

#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {
namespace {

enum Elevation : u8 { kLow, kSea, kHigh };
constexpr std::array<std::string_view, 3> kElevations{"low", "sea", "high"};
constexpr std::array<std::string_view, 7> kAbilities{
    "carpenter",           "director",         "hydraulic_engineer", "port_master", "pump_operator",
    "sanitation_engineer", "warehouse_manager"};
// In the order of Effect.
constexpr std::array<std::string_view, 14> kEventKinds{
    "place_dikes",  "gather_pawns",     "skip_dikes_fail", "extra_actions",
    "remove_water", "swap_cards",       "dike_and_port",   "dike_and_pumping_station",
    "give_cards",   "delay_storms",     "shield_region",   "fill_dike_locations",
    "move_water",   "move_pawns_beside"};
constexpr std::array<std::string_view, 4> kStructureKinds{"close_sea", "dike_each", "place_dikes",
                                                          "remove_water"};
constexpr std::array kStructureEffects{Effect::kCloseSea, Effect::kDikeEach, Effect::kPlaceDikes,
                                       Effect::kRemoveWater};
constexpr std::array<std::string_view, 5> kGoals{"structure", "population", "dry",
                                                 "pumping_stations", "ports"};
constexpr std::array<std::string_view, 2> kTimings{"any_time", "actions_step"};

struct ActionTask {
  std::string_view name;
  Effect effect;
  u8 count;
};
// In the order of TaskId.
constexpr std::array<ActionTask, kFirstStructureTask> kActionTasks{{
    {"#0", Effect::kNothing, 0},
    {"Build Dike", Effect::kBuildDike, 0},
    {"Build Port", Effect::kBuildPort, 0},
    {"Build Pumping Station", Effect::kBuildStation, 0},
    {"Expand Population", Effect::kPopulate, 0},
    {"Operate Pumps", Effect::kOperate, 1},
    {"Director", Effect::kDirect, 0},
    {"Hydraulic Engineer", Effect::kExtraDike, 1},
    {"Pump Operator", Effect::kExtraCube, 1},
    {"Warehouse Manager", Effect::kGiveCards, 1},
}};

// Supplies are bytes.
constexpr int kMaxPieces = 200;

void read_numbers(const Reader& set, Components& box) {
  const Reader pieces = set["pieces"];
  box.water_cubes = pieces["water_cubes"].integer(1, kMaxPieces);
  box.population_cubes = pieces["population_cubes"].integer(0, kMaxPieces);
  box.dikes = pieces["dikes"].integer(1, kMaxPieces);
  box.buildings[kPort] = pieces["ports"].integer(1, kMaxSpaces);
  box.buildings[kStation] = pieces["pumping_stations"].integer(1, kMaxSpaces);
  box.storm_cards = set["cards"]["storms"].integer(1, kMaxStorms);

  const Reader rules = set["rules"];
  box.actions = rules["actions"].integer(1, kMaxCount);
  box.cards_drawn = rules["cards_drawn"].integer(1, 2);
  box.hand_limit = rules["hand_limit"].integer(1, 20);
  rules["region_capacity"].integer(kRegionCapacity, kRegionCapacity);
  box.breach_degrades = rules["major_breach_degrades"].integer(1, kMaxCount);
  box.populate_cards = rules["expand_population_cards"].integer(1, kRegionCapacity);
  box.loss_limit = rules["population_loss_limit"].integer(1, kMaxPieces);
  box.objectives_per_colour = rules["objectives_per_colour"].integer(1, kMaxObjectives);

  for (const Reader& space : set["sea_level"]["track"].list(1, 20)) {
    const u8 level = space.byte(1, kMaxSeaLevel);
    space.require(box.sea_levels.empty() || level >= box.sea_levels.back(), "the sea never falls");
    box.sea_levels.push_back(level);
  }
}

void read_spaces(const Reader& set, Components& box) {
  const Reader map = set["map"];
  for (const Reader& colour : map["colours"].list(kColours, kColours)) {
    std::string name = colour.name();
    colour.require(Names(box.names.colours).find(name) < 0, "this colour is listed twice");
    box.names.colours.push_back(std::move(name));
  }
  const int copies = set["cards"]["region_cards_per_region"].integer(1, 2);
  const int failure_copies = set["cards"]["dike_failure_cards_per_region"].integer(1, 2);

  const std::vector<Reader> tables = map["spaces"].list(1, kMaxSpaces);
  const Catalogue::List names = Reader::unique_names(tables);
  std::array<std::vector<int>, 3> groups;
  for (int i = 0; i < std::ssize(tables); ++i) {
    groups[tables[i]["elevation"].choice(kElevations)].push_back(i);
  }
  map["spaces"].require(!groups[kLow].empty() && groups[kLow].size() <= kMaxLowRegions,
                        "expected 1 to ", kMaxLowRegions, " low regions");
  map["spaces"].require(groups[kSea].size() <= kMaxBasins - kMaxLowRegions,
                        "expected at most 2 seas");
  set.stop_if_failed();

  constexpr std::array kMostWater{kRegionCapacity, kMaxSeaLevel, 0};
  for (const Elevation elevation : {kLow, kSea, kHigh}) {
    for (const int listed : groups[elevation]) {
      const Reader& table = tables[listed];
      const auto space = static_cast<int>(box.names.spaces.size());
      box.names.spaces.push_back(names[listed]);
      box.start_water.raise(bit(space), table["start_water"].integer(0, kMostWater[elevation]));
      if (elevation == kSea) box.seas |= bit(space);
      if (elevation == kHigh) box.high |= bit(space);
      if (elevation != kLow) continue;
      const int colour = table["colour"].choice(box.names.colours);
      box.low |= bit(space);
      box.colour_of[space] = colour;
      box.colour_regions[colour] |= bit(space);
      box.colour_cards[colour].bits |= Cards::both(space).bits;
      box.defense_line[space] = table["defense_line_km"].integer(0, 9999);
      for (int i = 0; i < copies; ++i) box.region_cards.add(space);
      for (int i = 0; i < failure_copies; ++i) box.failure_cards.add(space);
    }
  }
  map["spaces"].require(box.start_water.total() <= box.water_cubes, "they start with ",
                        box.start_water.total(), " water cubes, and there are ", box.water_cubes);
}

void read_borders(const Reader& borders, Components& box) {
  const std::vector<Reader> tables = borders.list(0, 200);
  const Catalogue::List names = Reader::unique_names(tables);
  int dikes = 0;
  for (int i = 0; i < std::ssize(tables); ++i) {
    const Reader& table = tables[i];
    const std::vector<Reader> ends = table["between"].list(2, 2);
    const int one = ends[0].choice(box.names.spaces);
    const int other = ends[1].choice(box.names.spaces);
    const Spaces both = bit(one) | bit(other);
    table["between"].require(one != other && !has_bit(box.neighbours[one], other),
                             "expected two spaces that share no other border");
    box.neighbours[one] |= bit(other);
    box.neighbours[other] |= bit(one);

    const Reader flag = table["dike_location"];
    const bool is_location = flag.boolean();
    const int start = table["start_dikes"].integer(0, is_location ? kMaxPieces : 0);
    const auto location = static_cast<int>(box.names.locations.size());
    if (!is_location ||
        !flag.require((both & box.high) == 0 && (both & box.low) != 0,
                      "a dike stands between a low region and a low region or sea") ||
        !flag.require(location < kMaxLocations, "there are at most ", kMaxLocations)) {
      continue;
    }
    box.names.locations.push_back(names[i]);
    box.sides[location] = {static_cast<u8>(one), static_cast<u8>(other)};
    box.start_dikes[location] = start;
    dikes += start;
    box.locations = box.locations | Locations::only(location);
    for (const int side : Bits(both)) {
      box.locations_of[side] = box.locations_of[side] | Locations::only(location);
      box.crossings[side].push_back(
          {static_cast<u8>(location), static_cast<u8>(side == one ? other : one)});
    }
  }
  borders.require(dikes <= box.dikes, "they start with ", dikes, " dikes, and there are ",
                  box.dikes);
}

void measure_distances(Components& box) {
  for (int from = 0; from < kMaxSpaces; ++from) {
    Spaces seen = bit(from);
    for (Spaces& within : box.within[from]) {
      within = seen;
      for (const int space : Bits(within & ~Spaces{box.seas})) seen |= box.neighbours[space];
    }
  }
}

Spaces read_spaces_among(const Reader& list, const Components& box, Spaces allowed,
                         std::string_view what) {
  const Spaces spaces = list.name_set(box.names.spaces);
  for (const int space : Bits(spaces & ~allowed)) {
    list.fail(cat(box.names.spaces[space], " is not ", what));
  }
  return spaces & allowed;
}

void read_roles(const Reader& list, Components& box) {
  const std::vector<Reader> tables = list.list(box.players, kMaxRoles);
  box.names.roles = Reader::unique_names(tables);
  for (int i = 0; i < std::ssize(tables); ++i) {
    Role& role = box.roles[i];
    role.ability = static_cast<Ability>(tables[i]["kind"].choice(kAbilities));
    const bool pumps = role.ability == Ability::kPumpOperator;
    if (!pumps && role.ability != Ability::kHydraulicEngineer) continue;
    role.count = tables[i]["count"].byte(1, kMaxCount);
    u8& most = box.tasks[pumps ? kExtraCubeTask : kExtraDikeTask].count;
    most = std::max(most, role.count);
  }
}

void read_structures(const Reader& list, Components& box) {
  const std::vector<Reader> tables = list.list(1, kMaxStructures);
  box.names.structures = Reader::unique_names(tables);
  for (int i = 0; i < std::ssize(tables); ++i) {
    const Reader& table = tables[i];
    Structure& structure = box.structures[i];
    structure.colour = table["colour"].choice(box.names.colours);
    structure.cards = table["cards"].byte(1, kMaxCount);
    structure.sites = read_spaces_among(table["sites"], box, box.low | box.high, "a region");
    table["sites"].require(structure.sites != 0, "a structure needs a site");
    for (const int site : Bits(structure.sites)) box.sites_at[site] |= bit(i);

    Task& benefit = box.tasks[kFirstStructureTask + i];
    benefit.effect = kStructureEffects[table["kind"].choice(kStructureKinds)];
    if (benefit.effect == Effect::kCloseSea) {
      benefit.spaces = bit(table["sea"].choice(box.names.spaces));
      table["sea"].require((benefit.spaces & box.seas) != 0, "expected a sea");
    } else if (benefit.effect == Effect::kDikeEach) {
      benefit.locations = read_locations(table["borders"], box);
    } else {
      benefit.count = table["count"].byte(1, kMaxCount);
      benefit.spaces = box.colour_regions[structure.colour];
      for (const int region : Bits(benefit.spaces)) {
        benefit.locations = benefit.locations | box.locations_of[region];
      }
    }
  }
}

void read_events(const Reader& list, Components& box) {
  const std::vector<Reader> tables = list.list(0, kMaxEvents);
  box.names.events = Reader::unique_names(tables);
  for (int i = 0; i < std::ssize(tables); ++i) {
    const Reader& table = tables[i];
    Task& task = box.tasks[kFirstEventTask + i];
    task = {static_cast<Effect>(table["kind"].choice(kEventKinds)), 0, ~Spaces{0}, box.locations};
    box.all_events |= bit(i);
    if (table["when"].choice(kTimings) == 0) {
      box.any_time_events |= bit(i);
      table["when"].require(
          task.effect != Effect::kExtraActions && task.effect != Effect::kDelayStorms,
          "this kind of event belongs to the actions step");
    }
    switch (task.effect) {
      case Effect::kMovePawnsBeside:
        task.spaces = 0;
        for (const int space : Bits(table["spaces"].name_set(box.names.spaces))) {
          task.spaces |= box.neighbours[space];
        }
        [[fallthrough]];
      case Effect::kGatherPawns: task.count = box.players; [[fallthrough]];
      case Effect::kSwapCards: box.conditional_events |= bit(i); break;
      case Effect::kGiveCards: box.conditional_events |= bit(i); [[fallthrough]];
      case Effect::kPlaceDikes:
      case Effect::kExtraActions:
      case Effect::kRemoveWater:
      case Effect::kDelayStorms:
      case Effect::kMoveWater: task.count = table["count"].byte(1, kMaxCount); break;
      default: break;
    }
  }
}

void read_objectives(const Reader& list, Components& box) {
  const std::vector<Reader> tables = list.list(1, kMaxObjectives);
  box.names.objectives = Reader::unique_names(tables);
  const auto low_regions = [&box](const Reader& names) {
    return read_spaces_among(names, box, box.low, "a low region");
  };
  for (int i = 0; i < std::ssize(tables); ++i) {
    const Reader& table = tables[i];
    Objective& objective = box.objectives[i];
    objective.colour = table["colour"].choice(box.names.colours);
    objective.goal = static_cast<Goal>(table["kind"].choice(kGoals));
    box.colour_objectives[objective.colour] |= bit(i);
    switch (objective.goal) {
      case Goal::kStructure:
        objective.count = table["structure"].choice(box.names.structures);
        box.structure_objectives |= bit(i);
        break;
      case Goal::kPopulation:
        objective.regions = low_regions(table["regions"]);
        objective.count = table["count"].byte(1, kRegionCapacity * kMaxLowRegions);
        box.population_objectives |= bit(i);
        break;
      case Goal::kDry:
        objective.regions = low_regions(table["regions"]);
        objective.locations = read_locations(table["borders"], box);
        break;
      default:
        objective.regions = box.colour_regions[objective.colour];
        objective.count = table["count"].byte(1, kMaxLowRegions);
    }
    objective.setup_locations = read_locations(table.optional("setup_borders"), box);
    objective.setup_regions = low_regions(table.optional("setup_regions"));
    objective.setup_water = table.optional("setup_water").byte(0, kRegionCapacity);
  }
  list.require(box.structure_objectives != 0, "the standard game needs a structure objective");
}

void read_setup(const Reader& setup, Components& box) {
  box.start_region = setup["start_region"].choice(box.names.spaces);
  setup["start_region"].require(!has_bit(box.seas, box.start_region), "expected a region");
  for (const Reader& card : setup["degrades"].list(0, box.failure_cards.size())) {
    box.setup_degrades.push_back(card.byte(1, kMaxCount));
  }

  const std::vector<Reader> deals = setup["deals"].list(1, kMaxPlayers);
  Reader::unique_names(deals);
  u64 dealt = 0;
  for (const Reader& deal : deals) {
    const int players = deal["players"].integer(2, kMaxPlayers);
    const int events = deal["events"].integer(0, popcount(box.all_events));
    const int hand = deal["hand"].integer(0, box.hand_limit);
    deal["players"].require(!has_bit(dealt, players), "another deal is for as many");
    deal["hand"].require(players * hand <= box.region_cards.size() + events,
                         "there are too few Player cards");
    dealt |= bit(players);
    if (players != box.players) continue;
    box.events_dealt = events;
    box.hand_dealt = hand;
  }
  setup["deals"].require(has_bit(dealt, box.players), "none is for ", box.players, " players");

  const std::vector<Reader> levels = setup["difficulties"].list(1, 32);
  const Catalogue::List titles = Reader::unique_names(levels);
  for (int i = 0; i < std::ssize(levels); ++i) {
    const int objectives = levels[i]["objectives"].integer(0, kMaxObjectives);
    box.difficulties.push_back(
        {titles[i], objectives, levels[i]["storms"].integer(1, box.storm_cards)});
  }
}

// Cards and tasks each draw their names from several lists, which must not clash.
void name_cards_and_tasks(const Reader& set, Components& box) {
  Catalogue& names = box.names;
  const auto add = [&set](Catalogue::List& to, const Catalogue::List& from, int count,
                          std::string_view key) {
    for (int i = 0; i < count; ++i) {
      std::string name = i < std::ssize(from) ? from[i] : cat('#', to.size());
      set[key].require(Names(to).find(name) < 0 && fold(name) != "storm", "the name ", quote(name),
                       " is taken");
      to.push_back(std::move(name));
    }
  };
  add(names.cards, names_in(names.spaces, box.low), kMaxLowRegions, "map");
  add(names.cards, names.events, kMaxEvents, "events");
  names.cards.emplace_back("Storm");
  for (const ActionTask& task : kActionTasks) names.tasks.emplace_back(task.name);
  add(names.tasks, names.structures, kMaxStructures, "structures");
  add(names.tasks, names.events, kMaxEvents, "events");
}

}  // namespace

Locations read_locations(const Reader& list, const Components& box) {
  Locations locations;
  for (const Reader& name : list.list(0, kMaxLocations)) {
    const int location = name.choice_or(kNone, location_names(box));
    if (location == kNone) continue;
    name.require(!locations.contains(location), quote(box.names.locations[location]),
                 " is listed twice");
    locations = locations | Locations::only(location);
  }
  return locations;
}

Components::Components(int seats, const Reader& set) : players(seats) {
  for (int task = 0; task < kFirstStructureTask; ++task) {
    tasks[task].effect = kActionTasks[task].effect;
    tasks[task].count = kActionTasks[task].count;
  }
  read_numbers(set, *this);
  read_spaces(set, *this);
  read_borders(set["map"]["borders"], *this);
  read_roles(set["roles"], *this);
  read_structures(set["structures"], *this);
  read_events(set["events"], *this);
  read_objectives(set["objectives"], *this);
  read_setup(set["setup"], *this);
  set.stop_if_failed();
  name_cards_and_tasks(set, *this);
  set.stop_if_failed();
  measure_distances(*this);
}

}  // namespace lowlands::rising_tide
