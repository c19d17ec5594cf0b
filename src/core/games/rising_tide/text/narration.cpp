// What the table sees happen. One move can set off Storms, floods and a new turn, so the story is
// read from the difference between the positions before and after it.
#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {
namespace {

// An event whose one argument is a list of names, if there are any.
void tell_list(Story& story, MoveInfo info, int seat, std::string_view lead,
               std::string_view argument, const Catalogue::List& names) {
  if (names.empty()) return;
  info.with(argument, Value::list_of(names));
  story.add(info.kind, seat, info.arguments, cat(lead, join(names, ", ")));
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
      const std::string& role = c.names.roles[after.roles[seat]];
      story.add("takes_role", seat, Value::table({{"name", role}}), cat(who, " is the ", role));
    }
    if (after.pawns[seat] != before.pawns[seat]) {
      const std::string& region = c.names.spaces[after.pawns[seat]];
      story.add("pawn", seat, Value::table({{"region", region}}), cat(who, " moves to ", region));
    }
    const u64 had = before.hands[seat].bits;
    const u64 has = after.hands[seat].bits;
    tell_list(story, {"gives_up"}, seat, cat(who, " gives up "), "cards",
              names_in(c, {had & ~has}, before.events[seat] & ~after.events[seat] & ~played));
    tell_list(story, {"gets"}, seat, cat(who, " gets "), "cards",
              names_in(c, {has & ~had}, after.events[seat] & ~before.events[seat]));
  }
}

// The places whose number of some piece has changed.
class Changes {
 public:
  explicit Changes(std::string_view place) : place_(place) {}

  void note(const std::string& name, int before, int after) {
    if (before == after) return;
    words_.push_back(cat(name, ' ', before, " to ", after));
    items_.push(Value::table({{place_, name}, {"from", before}, {"to", after}}));
  }
  void tell(const std::string& kind, Story& story) const {
    if (words_.empty()) return;
    story.add(kind, kNone, Value::table({{"changes", items_}}),
              cat(kind, ": ", join(words_, ", ")));
  }

 private:
  std::string_view place_;
  Catalogue::List words_;
  Value items_ = Value::list();
};

template <int Most>
Changes changes(const Components& c, const Cubes<Most>& before, const Cubes<Most>& after) {
  Changes found("region");
  for (const int space : Bits(c.low | c.seas)) {
    found.note(c.names.spaces[space], before.at(space), after.at(space));
  }
  return found;
}

void tell_board(const Components& c, const State& before, const State& after, Story& story) {
  const Catalogue::List& spaces = c.names.spaces;
  if (storms_left(after.deck) < storms_left(before.deck) && before.deck.revealed_count > 0) {
    story.add("revealed_storm", kNone, Value::table(), "a revealed Storm is drawn");
  }
  if (const int level = sea_level(c, after); level != sea_level(c, before)) {
    story.add("sea_level", kNone, Value::table({{"level", level}}),
              cat("the sea level rises to ", level));
  }
  Changes dikes("location");
  c.locations.for_each(
      [&](int at) { dikes.note(c.names.locations[at], before.dikes[at], after.dikes[at]); });
  dikes.tell("dikes", story);
  changes(c, before.water, after.water).tell("water", story);
  changes(c, before.population, after.population).tell("population", story);
  for (const Building building : {kPort, kStation}) {
    const Spaces stood = before.buildings[building];
    const Spaces stands = after.buildings[building];
    const std::string piece = cat("a ", kBuildingNames[building]);
    const Value which = Value::table({{"building", kBuildingNames[building]}});
    tell_list(story, {"removed", which}, kNone, cat(piece, " leaves "), "regions",
              names_in(spaces, stood & ~stands));
    tell_list(story, {"built", which}, kNone, cat(piece, " is built in "), "regions",
              names_in(spaces, stands & ~stood));
  }
  tell_list(story, {"shielded"}, kNone, "no water will flow into ", "regions",
            names_in(spaces, after.shielded & ~before.shielded));
}

constexpr NameList<kEndings> kEndingLines{"", "every objective is met: the game is won",
                                          "the water cubes have run out: the game is lost",
                                          "the Player cards have run out: the game is lost",
                                          "too many people have perished: the game is lost"};

}  // namespace

void Game::narrate(const State& state, Move move, int /*seat*/, Story& story) const {
  State after = state;
  if (move < kNumMoves) {
    apply(after, move);
  } else {
    resolve(after, move);
  }
  story.step().text = headline(c_, state, after, kMeanings<Verb>[move]);
  tell_seats(c_, state, after, kMeanings<Verb>[move], story);
  tell_board(c_, state, after, story);
  if (after.phase == Phase::kOver) {
    story.add("ending", kNone, Value::table({{"ending", name_of(after.ending)}}),
              cat(kEndingLines[static_cast<int>(after.ending)]));
  } else if (after.phase == Phase::kActions &&
             (state.phase != after.phase || state.turn != after.turn)) {
    story.add("turn", after.turn, Value::table(), cat("seat ", after.turn, " begins a turn"));
  }
}

}  // namespace lowlands::rising_tide
