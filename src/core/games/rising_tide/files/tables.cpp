// What the components imply: look-up tables, and the bound on a game's length.
#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {
namespace {

struct ActionTask {
  std::string_view name;
  Effect effect;
  // The roles of a set may raise it.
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

void measure_distances(Components& c) {
  for (int from = 0; from < kMaxSpaces; ++from) {
    Spaces seen = bit(from);
    for (Spaces& within : c.within[from]) {
      within = seen;
      for (const int space : Bits(within & ~Spaces{c.seas})) seen |= c.neighbours[space];
    }
  }
}

// Cards and tasks each draw their names from several lists, which must not clash.
void name_cards_and_tasks(const Reader& set, Components& c) {
  Catalogue& names = c.names;
  const auto add = [&set](Catalogue::List& to, const Catalogue::List& from, int count,
                          std::string_view key) {
    for (int i = 0; i < count; ++i) {
      std::string name = i < std::ssize(from) ? from[i] : cat('#', to.size());
      set[key].require(!Names(to).has(name) && fold(name) != "storm", "the name ", quote(name),
                       " is taken");
      to.push_back(std::move(name));
    }
  };
  add(names.cards, names_in(names.spaces, c.low), kMaxLowRegions, "map");
  add(names.cards, names.events, kMaxEvents, "events");
  names.cards.emplace_back("Storm");
  add(names.tasks, names.structures, kMaxStructures, "structures");
  add(names.tasks, names.events, kMaxEvents, "events");
}

}  // namespace

void derive_tables(const Reader& set, Components& c) {
  for (int task = 0; task < kFirstStructureTask; ++task) {
    c.names.tasks.emplace_back(kActionTasks[task].name);
    c.tasks[task].effect = kActionTasks[task].effect;
    c.tasks[task].count = std::max(c.tasks[task].count, kActionTasks[task].count);
  }
  name_cards_and_tasks(set, c);
  set.stop_if_failed();
  measure_distances(c);
  c.most_actions = most_actions(c, c.all_events);
}

int Game::max_length() const {
  const int window = c_.players;
  const int cards = c_.region_cards.size() + c_.events_dealt;
  const int turns = (cards + c_.storms) / c_.cards_drawn + 1;
  // An action at its longest is a dike and the Hydraulic Engineer's, each moved from elsewhere,
  // or Expand Population, or the Pump Operator's cubes; a discard may follow.
  const int extras = std::max({2 * c_.tasks[kExtraDikeTask].count + 1, kRegionCapacity,
                               int{c_.tasks[kExtraCubeTask].count}});
  const int action = window + 1 + extras + 1;
  const int station = 2 + window;
  const int turn = c_.actions * action + window + c_.buildings[kStation] * station +
                   c_.cards_drawn + kMaxSeaLevel * (window + 1) + window;
  // A piece takes at most two decisions, and a region has fewer dike locations than kMaxBasins.
  const int event = 2 + 2 * kMaxBasins + window + station;
  const int structure = kMaxCount + 2 * kMaxLocations;
  int setup = 0;
  for (const int degrades : c_.setup_degrades) setup += degrades;
  return setup + turns * turn + (c_.most_actions - c_.actions) * action +
         c_.storms * (c_.breach_degrades + window) + c_.events_dealt * event +
         kMaxStructures * structure;
}

}  // namespace lowlands::rising_tide
