// What the table sees happen. One move can set off Storms, floods and a new turn, so the story is
// read from the difference between the positions before and after it.
#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {
namespace {

using Story = Catalogue::List;

void tell_list(Story& story, std::string_view lead, const Catalogue::List& items) {
  if (!items.empty()) story.push_back(cat(lead, join(items, ", ")));
}

// The move itself, where the changes do not speak for it.
std::string headline(const Components& c, const State& state, const State& after,
                     Meaning<Verb> move) {
  const Catalogue& names = c.names;
  const std::string who = cat("seat ", state.actor);
  switch (move.verb) {
    case Verb::kPass: return state.prompt == Prompt::kAction ? cat(who, " ends the actions") : "";
    case Verb::kPlay: return cat(who, " plays ", names.events[move.subject]);
    case Verb::kConstruct: return cat(who, " builds ", names.structures[move.subject]);
    case Verb::kPopulate: return cat(who, " expands the population");
    case Verb::kPump: return state.prompt == Prompt::kAction ? cat(who, " pumps") : "";
    case Verb::kDike: return state.prompt == Prompt::kAction ? cat(who, " builds a dike") : "";
    case Verb::kObjective: return cat("objective: ", names.objectives[move.subject]);
    case Verb::kDraw:
      if (state.pending.task != kNoTask) return cat(names.cards[move.subject], " is revealed");
      return move.subject == kStorm ? cat(who, " draws a Storm") : "";
    case Verb::kFail: {
      // The card cost no dike, and the region had no room for its cube.
      const bool floods = state.phase == Phase::kDikesFail &&
                          state.water.at(move.subject) == kRegionCapacity &&
                          after.dikes == state.dikes && after.prompt != Prompt::kFailingDike;
      return cat(state.phase == Phase::kStorms ? "Major Breach: " : "Dike Failure: ",
                 names.cards[move.subject], floods ? ", which floods" : "");
    }
    default: return "";
  }
}

void tell_seats(const Components& c, const State& before, const State& after, Meaning<Verb> move,
                Story& story) {
  const u16 played = move.verb == Verb::kPlay ? bit(move.subject) : 0;
  for (int seat = 0; seat < c.players; ++seat) {
    const std::string who = cat("seat ", seat);
    if (after.roles[seat] != before.roles[seat]) {
      story.push_back(cat(who, " is the ", c.names.roles[after.roles[seat]]));
    }
    if (after.pawns[seat] != before.pawns[seat]) {
      story.push_back(cat(who, " moves to ", c.names.spaces[after.pawns[seat]]));
    }
    const u64 had = before.hands[seat].bits;
    const u64 has = after.hands[seat].bits;
    tell_list(story, cat(who, " gives up "),
              names_in(c, {had & ~has}, before.events[seat] & ~after.events[seat] & ~played));
    tell_list(story, cat(who, " gets "),
              names_in(c, {has & ~had}, after.events[seat] & ~before.events[seat]));
  }
}

template <int Most>
Catalogue::List changes(const Components& c, const Cubes<Most>& before, const Cubes<Most>& after) {
  Catalogue::List items;
  for (const int space : Bits(c.low | c.seas)) {
    if (before.at(space) == after.at(space)) continue;
    items.push_back(cat(c.names.spaces[space], ' ', before.at(space), " to ", after.at(space)));
  }
  return items;
}

void tell_board(const Components& c, const State& before, const State& after, Story& story) {
  const Catalogue::List& spaces = c.names.spaces;
  if (storms_left(after.deck) < storms_left(before.deck) && before.deck.revealed_count > 0) {
    story.emplace_back("a revealed Storm is drawn");
  }
  if (sea_level(c, after) != sea_level(c, before)) {
    story.push_back(cat("the sea level rises to ", sea_level(c, after)));
  }
  Catalogue::List dikes;
  c.locations.for_each([&](int location) {
    if (before.dikes[location] == after.dikes[location]) return;
    dikes.push_back(cat(c.names.locations[location], ' ', before.dikes[location], " to ",
                        after.dikes[location]));
  });
  tell_list(story, "dikes: ", dikes);
  tell_list(story, "water: ", changes(c, before.water, after.water));
  tell_list(story, "population: ", changes(c, before.population, after.population));
  for (const Building building : {kPort, kStation}) {
    const Spaces stood = before.buildings[building];
    const Spaces stands = after.buildings[building];
    const std::string piece = cat("a ", kBuildingNames[building]);
    tell_list(story, cat(piece, " leaves "), names_in(spaces, stood & ~stands));
    tell_list(story, cat(piece, " is built in "), names_in(spaces, stands & ~stood));
  }
  tell_list(story, "no water will flow into ", names_in(spaces, after.shielded & ~before.shielded));
}

constexpr NameList<kEndings> kEndingLines{"", "every objective is met: the game is won",
                                          "the water cubes have run out: the game is lost",
                                          "the Player cards have run out: the game is lost",
                                          "too many people have perished: the game is lost"};

}  // namespace

std::string Game::narrate(const State& state, Move move, int /*seat*/) const {
  State after = state;
  if (move < kNumMoves) {
    apply(after, move);
  } else {
    resolve(after, move);
  }
  Story story;
  if (std::string line = headline(c_, state, after, kMeanings<Verb>[move]); !line.empty()) {
    story.push_back(std::move(line));
  }
  tell_seats(c_, state, after, kMeanings<Verb>[move], story);
  tell_board(c_, state, after, story);
  if (after.phase == Phase::kOver) {
    story.emplace_back(kEndingLines[static_cast<int>(after.ending)]);
  } else if (after.phase == Phase::kActions &&
             (state.phase != after.phase || state.turn != after.turn)) {
    story.push_back(cat("seat ", after.turn, " begins a turn"));
  }
  return join(story, "; ");
}

}  // namespace lowlands::rising_tide
