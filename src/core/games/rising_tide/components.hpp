// The components and options of one game, with the tables derived from them.
#pragma once

#include <string>
#include <vector>

#include "lowlands/game.hpp"
#include "lowlands/games/rising_tide/state.hpp"

namespace lowlands::rising_tide {

enum class Ability : u8 {
  kCarpenter,
  kDirector,
  kHydraulicEngineer,
  kPortMaster,
  kPumpOperator,
  kSanitationEngineer,
  kWarehouseManager,
};

enum class Effect : u8 {
  // Events. Structures share kPlaceDikes and kRemoveWater, the Warehouse Manager kGiveCards.
  kPlaceDikes,
  kGatherPawns,
  kSkipDikesFail,
  kExtraActions,
  kRemoveWater,
  kSwapCards,
  kDikeAndPort,
  kDikeAndStation,
  kGiveCards,
  kDelayStorms,
  kShieldRegion,
  kFillLocations,
  kMoveWater,
  kMovePawnsBeside,
  // Structures.
  kCloseSea,
  kDikeEach,
  // Actions, roles and stations.
  kBuildDike,
  kBuildPort,
  kBuildStation,
  kPopulate,
  kOperate,
  kDirect,
  kExtraDike,
  kExtraCube,
  kNothing,
};

// The effect is one that places a port or a station.
constexpr Building building_of(Effect effect) {
  return effect == Effect::kBuildPort || effect == Effect::kDikeAndPort ? kPort : kStation;
}
// Whether a port or a station follows the effect's dike.
constexpr bool brings_building(Effect effect) {
  return effect == Effect::kDikeAndPort || effect == Effect::kDikeAndStation;
}

struct Task {
  Effect effect = Effect::kNothing;
  u8 count = 0;
  // Where the effect may act.
  Spaces spaces = 0;
  Locations locations;
};

struct Role {
  Ability ability;
  u8 count;
};

struct Structure {
  u8 colour;
  u8 cards;
  Spaces sites;
};

enum class Goal : u8 { kStructure, kPopulation, kDry, kStations, kPorts };

struct Objective {
  Goal goal = Goal::kStructure;
  u8 colour = 0;
  // How many are needed, or which structure.
  u8 count = 0;
  Basins regions = 0;
  Locations locations;
  u8 setup_water = 0;
  Basins setup_regions = 0;
  Locations setup_locations;
};

struct Difficulty {
  std::string name;
  int objectives;
  int storms;
};

// A dike location of a basin, and the basin beyond it.
struct Crossing {
  u8 location;
  u8 beyond;
};

// The bots tell no longer journeys apart.
inline constexpr int kFar = 8;

struct Catalogue {
  using List = std::vector<std::string>;
  List spaces, locations, colours, roles, structures, events, objectives;
  // Indexed by Player card and by TaskId. What the set lacks is called "#" and its number.
  List cards, tasks;
};

// The most that any count on a card, or of actions, may be.
inline constexpr int kMaxCount = 8;

struct Components {
  // Reads and checks a component set and the options, for a number of players.
  explicit Components(const Settings& settings);

  bool is_standard_game() const { return named_objectives == 0 && drawn_objectives == 0; }

  // The options.
  int players;
  int storms = 0;
  // kNone for a role that is dealt.
  std::array<u8, kMaxPlayers> chosen_roles{kNone, kNone, kNone, kNone, kNone};
  // Objectives are either named or drawn. The standard game has neither.
  u16 named_objectives = 0;
  int drawn_objectives = 0;

  // The map.
  Basins low = 0;
  Basins seas = 0;
  Spaces high = 0;
  std::array<Spaces, kMaxSpaces> neighbours{};
  std::array<Locations, kMaxSpaces> locations_of{};
  std::array<std::array<u8, 2>, kMaxLocations> sides{};
  Locations locations;
  std::array<u8, kMaxSpaces> colour_of{};
  std::array<Basins, kColours> colour_regions{};
  std::array<Cards, kColours> colour_cards{};
  std::array<u16, kMaxLowRegions> defense_line{};
  std::array<std::vector<Crossing>, kMaxBasins> crossings;
  // `within[space][n]` is the spaces at most n drives away while the seas are open.
  std::array<std::array<Spaces, kFar>, kMaxSpaces> within{};

  // The box.
  int water_cubes = 0;
  int population_cubes = 0;
  int dikes = 0;
  std::array<int, 2> buildings{};
  Cards region_cards;
  Cards failure_cards;
  int storm_cards = 0;

  // The rules' numbers.
  int actions = 0;
  // With every event that gives more.
  int most_actions = 0;
  int cards_drawn = 0;
  int hand_limit = 0;
  int breach_degrades = 0;
  int populate_cards = 0;
  int loss_limit = 0;
  int objectives_per_colour = 0;
  std::vector<u8> sea_levels;

  // The setup.
  Water start_water;
  std::array<u8, kMaxLocations> start_dikes{};
  int start_region = 0;
  std::vector<u8> setup_degrades;
  int events_dealt = 0;
  int hand_dealt = 0;
  std::vector<Difficulty> difficulties;

  std::array<Role, kMaxRoles> roles{};
  std::array<Structure, kMaxStructures> structures{};
  // For each space, a bit for each structure that has a site there.
  std::array<u8, kMaxSpaces> sites_at{};
  std::array<Task, kTasks> tasks{};
  std::array<Objective, kMaxObjectives> objectives{};

  // Sets of events.
  u16 all_events = 0;
  u16 any_time_events = 0;
  // Those that some positions leave nothing to do.
  u16 conditional_events = 0;

  // Sets of objectives.
  std::array<u16, kColours> colour_objectives{};
  u16 structure_objectives = 0;
  u16 population_objectives = 0;

  Catalogue names;
};

// files/options.cpp
void read_options(const Reader& options, Components& c);
// files/tables.cpp. Fills in what the rest implies: `within`, `most_actions` and two lists of
// names.
void derive_tables(const Reader& set, Components& c);
// files/components.cpp. Reads a list of different dike locations.
Locations read_locations(const Reader& list, const Components& c);

}  // namespace lowlands::rising_tide
