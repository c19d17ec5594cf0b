// Reading and checking a component set.
#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {
namespace {

enum Elevation : u8 { kLow, kSea, kHigh };
constexpr NameList<3> kElevations{"low", "sea", "high"};
constexpr NameList<7> kAbilities{"carpenter",        "director",      "hydraulic_engineer",
                                 "port_master",      "pump_operator", "sanitation_engineer",
                                 "warehouse_manager"};
// In the order of Effect.
constexpr NameList<14> kEventKinds{
    "place_dikes",  "gather_pawns",     "skip_dikes_fail", "extra_actions",
    "remove_water", "swap_cards",       "dike_and_port",   "dike_and_pumping_station",
    "give_cards",   "delay_storms",     "shield_region",   "fill_dike_locations",
    "move_water",   "move_pawns_beside"};
constexpr NameList<4> kStructureKinds{"close_sea", "dike_each", "place_dikes", "remove_water"};
constexpr std::array kStructureEffects{Effect::kCloseSea, Effect::kDikeEach, Effect::kPlaceDikes,
                                       Effect::kRemoveWater};
constexpr NameList<5> kGoals{"structure", "population", "dry", "pumping_stations", "ports"};
constexpr NameList<2> kTimings{"any_time", "actions_step"};

// Supplies are bytes.
constexpr int kMaxPieces = 200;

void read_numbers(const Reader& set, Components& c) {
  const Reader pieces = set["pieces"];
  c.water_cubes = pieces["water_cubes"].integer(1, kMaxPieces);
  c.population_cubes = pieces["population_cubes"].integer(0, kMaxPieces);
  c.dikes = pieces["dikes"].integer(1, kMaxPieces);
  c.buildings[kPort] = pieces["ports"].integer(1, kMaxSpaces);
  c.buildings[kStation] = pieces["pumping_stations"].integer(1, kMaxSpaces);
  c.storm_cards = set["cards"]["storms"].integer(1, kMaxStorms);

  const Reader rules = set["rules"];
  c.actions = rules["actions"].integer(1, kMaxCount);
  c.cards_drawn = rules["cards_drawn"].integer(1, 2);
  c.hand_limit = rules["hand_limit"].integer(1, 20);
  rules["region_capacity"].integer(kRegionCapacity, kRegionCapacity);
  c.breach_degrades = rules["major_breach_degrades"].integer(1, kMaxCount);
  c.populate_cards = rules["expand_population_cards"].integer(1, kRegionCapacity);
  c.loss_limit = rules["population_loss_limit"].integer(1, kMaxPieces);
  c.objectives_per_colour = rules["objectives_per_colour"].integer(1, kMaxObjectives);

  for (const Reader& space : set["sea_level"]["track"].list(1, 20)) {
    const u8 level = space.byte(1, kMaxSeaLevel);
    space.require(c.sea_levels.empty() || level >= c.sea_levels.back(), "the sea never falls");
    c.sea_levels.push_back(level);
  }
}

void read_spaces(const Reader& set, Components& c) {
  const Reader map = set["map"];
  for (const Reader& colour : map["colours"].list(kColours, kColours)) {
    std::string name = colour.name();
    colour.require(!Names(c.names.colours).has(name), "this colour is listed twice");
    c.names.colours.push_back(std::move(name));
  }
  const int copies = set["cards"]["region_cards_per_region"].integer(1, 2);
  const int failure_copies = set["cards"]["dike_failure_cards_per_region"].integer(1, 2);

  Catalogue::List names;
  const std::vector<Reader> tables = map["spaces"].named_list(1, kMaxSpaces, names);
  std::array<std::vector<int>, 3> groups;
  for (const auto& [i, table] : numbered(tables)) {
    groups[table["elevation"].choice(kElevations)].push_back(i);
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
      const auto space = static_cast<int>(c.names.spaces.size());
      c.names.spaces.push_back(names[listed]);
      c.start_water.raise(bit(space), table["start_water"].integer(0, kMostWater[elevation]));
      if (elevation == kSea) c.seas |= bit(space);
      if (elevation == kHigh) c.high |= bit(space);
      if (elevation != kLow) continue;
      const int colour = table["colour"].choice(c.names.colours);
      c.low |= bit(space);
      c.colour_of[space] = colour;
      c.colour_regions[colour] |= bit(space);
      c.colour_cards[colour].bits |= Cards::both(space).bits;
      c.defense_line[space] = table["defense_line_km"].integer(0, 9999);
      for (int i = 0; i < copies; ++i) c.region_cards.add(space);
      for (int i = 0; i < failure_copies; ++i) c.failure_cards.add(space);
    }
  }
  map["spaces"].require(c.start_water.total() <= c.water_cubes, "they start with ",
                        c.start_water.total(), " water cubes, and there are ", c.water_cubes);
}

void read_borders(const Reader& borders, Components& c) {
  Catalogue::List names;
  int dikes = 0;
  for (const auto& [i, table] : numbered(borders.named_list(0, 200, names))) {
    const std::vector<Reader> ends = table["between"].list(2, 2);
    const int one = ends[0].choice(c.names.spaces);
    const int other = ends[1].choice(c.names.spaces);
    const Spaces both = bit(one) | bit(other);
    table["between"].require(one != other && !has_bit(c.neighbours[one], other),
                             "expected two spaces that share no other border");
    c.neighbours[one] |= bit(other);
    c.neighbours[other] |= bit(one);

    const Reader flag = table["dike_location"];
    const bool is_location = flag.boolean();
    const int start = table["start_dikes"].integer(0, is_location ? kMaxPieces : 0);
    const auto location = static_cast<int>(c.names.locations.size());
    if (!is_location ||
        !flag.require((both & c.high) == 0 && (both & c.low) != 0,
                      "a dike stands between a low region and a low region or sea") ||
        !flag.require(location < kMaxLocations, "there are at most ", kMaxLocations)) {
      continue;
    }
    c.names.locations.push_back(names[i]);
    c.sides[location] = {static_cast<u8>(one), static_cast<u8>(other)};
    c.start_dikes[location] = start;
    dikes += start;
    c.locations = c.locations | Locations::only(location);
    for (const int side : Bits(both)) {
      c.locations_of[side] = c.locations_of[side] | Locations::only(location);
      c.crossings[side].push_back(
          {static_cast<u8>(location), static_cast<u8>(side == one ? other : one)});
    }
  }
  borders.require(dikes <= c.dikes, "they start with ", dikes, " dikes, and there are ", c.dikes);
}

Spaces read_spaces_among(const Reader& list, const Components& c, Spaces allowed,
                         std::string_view what) {
  const Spaces spaces = list.name_set(c.names.spaces);
  for (const int space : Bits(spaces & ~allowed)) {
    list.fail(cat(c.names.spaces[space], " is not ", what));
  }
  return spaces & allowed;
}

void read_roles(const Reader& list, Components& c) {
  for (const auto& [i, table] : numbered(list.named_list(c.players, kMaxRoles, c.names.roles))) {
    Role& role = c.roles[i];
    role.ability = static_cast<Ability>(table["kind"].choice(kAbilities));
    const bool pumps = role.ability == Ability::kPumpOperator;
    if (!pumps && role.ability != Ability::kHydraulicEngineer) continue;
    role.count = table["count"].byte(1, kMaxCount);
    u8& most = c.tasks[pumps ? kExtraCubeTask : kExtraDikeTask].count;
    most = std::max(most, role.count);
  }
}

void read_structures(const Reader& list, Components& c) {
  for (const auto& [i, table] : numbered(list.named_list(1, kMaxStructures, c.names.structures))) {
    Structure& structure = c.structures[i];
    structure.colour = table["colour"].choice(c.names.colours);
    structure.cards = table["cards"].byte(1, kMaxCount);
    structure.sites = read_spaces_among(table["sites"], c, c.low | c.high, "a region");
    table["sites"].require(structure.sites != 0, "a structure needs a site");
    for (const int site : Bits(structure.sites)) c.sites_at[site] |= bit(i);

    Task& benefit = c.tasks[kFirstStructureTask + i];
    benefit.effect = kStructureEffects[table["kind"].choice(kStructureKinds)];
    if (benefit.effect == Effect::kCloseSea) {
      benefit.spaces = bit(table["sea"].choice(c.names.spaces));
      table["sea"].require((benefit.spaces & c.seas) != 0, "expected a sea");
    } else if (benefit.effect == Effect::kDikeEach) {
      benefit.locations = read_locations(table["borders"], c);
    } else {
      benefit.count = table["count"].byte(1, kMaxCount);
      benefit.spaces = c.colour_regions[structure.colour];
      for (const int region : Bits(benefit.spaces)) {
        benefit.locations = benefit.locations | c.locations_of[region];
      }
    }
  }
}

void read_events(const Reader& list, Components& c) {
  for (const auto& [i, table] : numbered(list.named_list(0, kMaxEvents, c.names.events))) {
    Task& task = c.tasks[kFirstEventTask + i];
    task = {static_cast<Effect>(table["kind"].choice(kEventKinds)), 0, ~Spaces{0}, c.locations};
    c.all_events |= bit(i);
    if (table["when"].choice(kTimings) == 0) {
      c.any_time_events |= bit(i);
      table["when"].require(
          task.effect != Effect::kExtraActions && task.effect != Effect::kDelayStorms,
          "this kind of event belongs to the actions step");
    }
    switch (task.effect) {
      case Effect::kMovePawnsBeside:
        task.spaces = 0;
        for (const int space : Bits(table["spaces"].name_set(c.names.spaces))) {
          task.spaces |= c.neighbours[space];
        }
        [[fallthrough]];
      case Effect::kGatherPawns: task.count = c.players; [[fallthrough]];
      case Effect::kSwapCards: c.conditional_events |= bit(i); break;
      case Effect::kGiveCards: c.conditional_events |= bit(i); [[fallthrough]];
      case Effect::kPlaceDikes:
      case Effect::kExtraActions:
      case Effect::kRemoveWater:
      case Effect::kDelayStorms:
      case Effect::kMoveWater: task.count = table["count"].byte(1, kMaxCount); break;
      default: break;
    }
  }
}

void read_objectives(const Reader& list, Components& c) {
  const auto low_regions = [&c](const Reader& names) {
    return read_spaces_among(names, c, c.low, "a low region");
  };
  for (const auto& [i, table] : numbered(list.named_list(1, kMaxObjectives, c.names.objectives))) {
    Objective& objective = c.objectives[i];
    objective.colour = table["colour"].choice(c.names.colours);
    objective.goal = static_cast<Goal>(table["kind"].choice(kGoals));
    c.colour_objectives[objective.colour] |= bit(i);
    switch (objective.goal) {
      case Goal::kStructure:
        objective.count = table["structure"].choice(c.names.structures);
        c.structure_objectives |= bit(i);
        break;
      case Goal::kPopulation:
        objective.regions = low_regions(table["regions"]);
        objective.count = table["count"].byte(1, kRegionCapacity * kMaxLowRegions);
        c.population_objectives |= bit(i);
        break;
      case Goal::kDry:
        objective.regions = low_regions(table["regions"]);
        objective.locations = read_locations(table["borders"], c);
        break;
      default:
        objective.regions = c.colour_regions[objective.colour];
        objective.count = table["count"].byte(1, kMaxLowRegions);
    }
    objective.setup_locations = read_locations(table.optional("setup_borders"), c);
    objective.setup_regions = low_regions(table.optional("setup_regions"));
    objective.setup_water = table.optional("setup_water").byte(0, kRegionCapacity);
  }
  list.require(c.structure_objectives != 0, "the standard game needs a structure objective");
}

void read_setup(const Reader& setup, Components& c) {
  c.start_region = setup["start_region"].choice(c.names.spaces);
  setup["start_region"].require(!has_bit(c.seas, c.start_region), "expected a region");
  for (const Reader& card : setup["degrades"].list(0, c.failure_cards.size())) {
    c.setup_degrades.push_back(card.byte(1, kMaxCount));
  }

  Catalogue::List deals;
  u64 dealt = 0;
  for (const Reader& deal : setup["deals"].named_list(1, kMaxPlayers, deals)) {
    const int players = deal["players"].integer(2, kMaxPlayers);
    const int events = deal["events"].integer(0, popcount(c.all_events));
    const int hand = deal["hand"].integer(0, c.hand_limit);
    deal["players"].require(!has_bit(dealt, players), "another deal is for as many");
    deal["hand"].require(players * hand <= c.region_cards.size() + events,
                         "there are too few Player cards");
    dealt |= bit(players);
    if (players != c.players) continue;
    c.events_dealt = events;
    c.hand_dealt = hand;
  }
  setup["deals"].require(has_bit(dealt, c.players), "none is for ", c.players, " players");

  Catalogue::List titles;
  for (const auto& [i, level] : numbered(setup["difficulties"].named_list(1, 32, titles))) {
    const int objectives = level["objectives"].integer(0, kMaxObjectives);
    c.difficulties.push_back({titles[i], objectives, level["storms"].integer(1, c.storm_cards)});
  }
}

}  // namespace

Locations read_locations(const Reader& list, const Components& c) {
  Locations locations;
  for (const Reader& name : list.list(0, kMaxLocations)) {
    const int location = name.choice_or(kNone, location_names(c));
    if (location == kNone) continue;
    name.require(!locations.contains(location), quote(c.names.locations[location]),
                 " is listed twice");
    locations = locations | Locations::only(location);
  }
  return locations;
}

Components::Components(const Settings& settings) : players(settings.players) {
  const Reader& set = settings.components;
  read_numbers(set, *this);
  read_spaces(set, *this);
  read_borders(set["map"]["borders"], *this);
  read_roles(set["roles"], *this);
  read_structures(set["structures"], *this);
  read_events(set["events"], *this);
  read_objectives(set["objectives"], *this);
  read_setup(set["setup"], *this);
  set.stop_if_failed();
  derive_tables(set, *this);
  read_options(settings.options, *this);
}

}  // namespace lowlands::rising_tide
