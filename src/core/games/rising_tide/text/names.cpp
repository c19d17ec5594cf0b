// The names of moves, and what a legal move does in plain words.
#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {
namespace {

constexpr std::array<std::string_view, kKinds> kVerbs{
    "pass",   "done",   "drive",  "sail",    "charter",   "return",   "embark",
    "pump",   "dike",   "remove", "build",   "construct", "populate", "give",
    "take",   "direct", "send",   "reclaim", "play",      "discard",  "card",
    "region", "seat",   "draw",   "fail",    "role",      "objective"};

// What a move names, as it is printed.
std::string object_of(const Rules& rules, Decoded move) {
  const Catalogue& names = rules.names;
  switch (move.kind) {
    case Kind::kPass:
    case Kind::kDone:
    case Kind::kReclaim: return "";
    case Kind::kDike:
    case Kind::kRemove: return entry(names.locations, move.index);
    case Kind::kBuild:
      return cat(move.index >= kFree ? "free " : "", kBuildingNames[move.index % kFree]);
    case Kind::kConstruct: return entry(names.structures, move.index);
    case Kind::kPopulate: return cat(move.index + 1);
    case Kind::kGive:
    case Kind::kTake:
    case Kind::kDirect:
    case Kind::kSend: return cat("seat ", move.index);
    case Kind::kSeat: return cat(move.index);
    case Kind::kPlay: return names.cards[kFirstEvent + move.index];
    case Kind::kSail:
    case Kind::kDiscard:
    case Kind::kCard:
    case Kind::kDraw:
    case Kind::kFail: return names.cards[move.index];
    case Kind::kRole: return entry(names.roles, move.index);
    case Kind::kObjective: return entry(names.objectives, move.index);
    default: return entry(names.spaces, move.index);
  }
}

std::string describe(const Task& task) {
  switch (task.effect) {
    case Effect::kPlaceDikes: return cat("place up to ", counted(task.count, "dike"));
    case Effect::kGatherPawns: return "move pawns to a region that holds a pawn";
    case Effect::kSkipDikesFail: return "no more dikes fail this turn";
    case Effect::kExtraActions: return cat(counted(task.count, "more action"), " this turn");
    case Effect::kRemoveWater: return cat("remove up to ", counted(task.count, "water cube"));
    case Effect::kSwapCards: return "two players swap a card";
    case Effect::kDikeAndPort: return "a region gets a dike and a port";
    case Effect::kDikeAndStation: return "a region gets a dike and a pumping station";
    case Effect::kGiveCards:
      return cat("one player gives another up to ", counted(task.count, "Region card"));
    case Effect::kDelayStorms:
      return cat("reveal ", counted(task.count, "Player card"), " and put the Storms last");
    case Effect::kShieldRegion: return "no water flows into one region this turn";
    case Effect::kFillLocations: return "a region with a pawn gets a dike in each empty location";
    case Effect::kMoveWater: return cat("move up to ", counted(task.count, "water cube"));
    case Effect::kMovePawnsBeside: return "move pawns to a region on the coast";
    case Effect::kCloseSea: return "the sea behind it becomes a low region";
    default: return cat("place a dike on each of ", counted(task.locations.count(), "border"));
  }
}

std::string label_region(const Rules& rules, const State& state, const std::string& region) {
  const Pending& pending = state.pending;
  if (state.prompt == Prompt::kSpareBuilding) {
    return cat("Move the one in ", region, " to ", rules.names.spaces[pending.region]);
  }
  switch (task_of(rules, state).effect) {
    case Effect::kOperate: return cat("Run the pumping station in ", region);
    case Effect::kDirect: return cat("Move the pawn of seat ", pending.seat, " to ", region);
    case Effect::kShieldRegion: return cat("Keep this turn's water flow out of ", region);
    case Effect::kFillLocations: return cat("Fill the empty dike locations of ", region);
    case Effect::kMoveWater:
      return cat("Move the cube from ", rules.names.spaces[pending.region], " to ", region);
    case Effect::kDikeAndPort: return cat("Give ", region, " a dike and a port");
    case Effect::kDikeAndStation: return cat("Give ", region, " a dike and a pumping station");
    default: return cat("Move pawns to ", region);
  }
}

std::string label_seat(const Rules& rules, const State& state, int seat) {
  if (state.pending.region != kNone) {
    return cat("Move the pawn of seat ", seat, " to ", rules.names.spaces[state.pending.region]);
  }
  if (task_of(rules, state).effect == Effect::kSwapCards) {
    return cat("Have seat ", seat, " swap a card");
  }
  return cat("Have seat ", seat, state.prompt == Prompt::kSeat ? " give" : " receive", " cards");
}

// `text` folded, with no blank beside a slash.
std::string closed_up(std::string_view text) {
  std::string closed;
  for (const char letter : fold(text)) {
    if (letter == '/' && closed.ends_with(' ')) closed.pop_back();
    if (letter != ' ' || !closed.ends_with('/')) closed += letter;
  }
  return closed;
}

// The one dike location that `text` spells as "A / B", or -1.
int find_location(const Components& c, std::string_view text) {
  const std::string typed = closed_up(text);
  Locations found;
  c.locations.for_each([&](int location) {
    const std::string& one = c.names.spaces[c.sides[location][0]];
    const std::string& other = c.names.spaces[c.sides[location][1]];
    const std::array spellings{closed_up(c.names.locations[location]),
                               closed_up(cat(one, '/', other)), closed_up(cat(other, '/', one))};
    if (Names(spellings).find(typed) >= 0) found = found | Locations::only(location);
  });
  return found.count() == 1 ? found.first() : -1;
}

}  // namespace

Names location_names(const Components& c) {
  return {c.names.locations, [&c](std::string_view text) { return find_location(c, text); }};
}

std::string entry(const Catalogue::List& names, int index) {
  if (index < std::ssize(names)) return names[index];
  // A set could use the plain placeholder as a name.
  std::string name = cat('#', index);
  while (Names(names).find(name) >= 0) name += '#';
  return name;
}

Catalogue::List names_in(const Catalogue::List& names, u64 set) {
  Catalogue::List found;
  for (const int index : Bits(set)) found.push_back(entry(names, index));
  return found;
}

Catalogue::List names_in(const Rules& rules, Locations locations) {
  Catalogue::List found;
  locations.for_each([&](int location) { found.push_back(rules.names.locations[location]); });
  return found;
}

Catalogue::List names_in(const Rules& rules, Cards cards, u16 events) {
  Catalogue::List found;
  for (const int place : Bits(cards.bits)) found.push_back(rules.names.cards[place / 2]);
  for (const int event : Bits(events)) found.push_back(rules.names.cards[kFirstEvent + event]);
  return found;
}

std::string question(const Rules& rules, const State& state) {
  const Pending& pending = state.pending;
  const std::string purpose = cat(" for ", rules.names.tasks[pending.task]);
  switch (state.prompt) {
    case Prompt::kAction: return "do an action, play an event or pass";
    case Prompt::kEvent: return "play an event or pass";
    case Prompt::kHandLimit:
      return cat("discard or play an event, to get down to ", counted(rules.hand_limit, "card"));
    case Prompt::kFailingDike: return cat("remove a dike of ", rules.names.spaces[pending.region]);
    case Prompt::kPayment: return cat("discard ", counted(pending.left, "more card"), purpose);
    case Prompt::kDike: return cat("choose a dike location", purpose);
    case Prompt::kSpareDike:
      return cat("remove a dike from elsewhere to put at ",
                 rules.names.locations[pending.location]);
    case Prompt::kSpareBuilding:
      return cat("choose the region whose piece moves to ", rules.names.spaces[pending.region]);
    case Prompt::kCube: return cat("choose a water cube to pump", purpose);
    case Prompt::kRegion: return cat("choose a region", purpose);
    case Prompt::kSeat: return cat("choose a seat", purpose);
    case Prompt::kOtherSeat: return cat("choose a second seat", purpose);
    case Prompt::kCard: return cat("choose a card of seat ", pending.seat, purpose);
    case Prompt::kOtherCard: return cat("choose a card of seat ", pending.other_seat, purpose);
    default: return "";
  }
}

std::string Game::move_name(Move move) const {
  const Decoded decoded = kDecoded[move];
  return fold(cat(kVerbs[static_cast<int>(decoded.kind)], ' ', object_of(rules_, decoded)));
}

Move Game::find_move(std::string_view text) const {
  const std::string typed = fold(text);
  for (const Kind kind : {Kind::kDike, Kind::kRemove}) {
    const std::string lead = cat(kVerbs[static_cast<int>(kind)], ' ');
    if (!typed.starts_with(lead)) continue;
    const int location = find_location(rules_, typed.substr(lead.size()));
    if (location >= 0) return id(kind, location);
  }
  return kNoMove;
}

std::string Game::label(const View& view, Move move) const {
  const State& state = view.known;
  const Pending& pending = state.pending;
  const auto [kind, index] = kDecoded[move];
  const std::string object = object_of(rules_, kDecoded[move]);
  const std::string& here = rules_.names.spaces[state.pawns[state.turn]];
  switch (kind) {
    case Kind::kPass:
      if (state.prompt == Prompt::kEvent) return "Play no event now";
      return cat("Give up ", counted(state.actions, "action"));
    case Kind::kDone:
      if (state.prompt == Prompt::kDike) return "Place no more dikes";
      return cat("Do no more for ", rules_.names.tasks[pending.task]);
    case Kind::kDrive: return cat("Drive to ", object);
    case Kind::kSail: return cat("Sail to ", object, ", discarding its card");
    case Kind::kCharter: return cat("Charter a boat to ", object, ", discarding ", here);
    case Kind::kReturn: return cat("Return to the port in ", object);
    case Kind::kEmbark: return cat("Go from this port to ", object);
    case Kind::kPump:
      return cat("Take a water cube from ", object, ", which has ", state.water.at(index));
    case Kind::kDike: return cat("Put a dike at ", object, ", which has ", state.dikes[index]);
    case Kind::kRemove: return cat("Take a dike from ", object, ", which has ", state.dikes[index]);
    case Kind::kBuild:
      return cat("Build a ", kBuildingNames[index % kFree], " in ", here,
                 index < kFree ? ", discarding its card" : " with no card");
    case Kind::kConstruct: {
      const Structure& structure = rules_.structures[index];
      return cat("Build ", object, " with ", structure.cards, ' ',
                 rules_.names.colours[structure.colour],
                 " cards: ", describe(rules_.tasks[kFirstStructureTask + index]));
    }
    case Kind::kPopulate:
      return cat("Add ", counted(index + 1, "population cube"), " to ", here, ", for a card each");
    case Kind::kGive: return cat("Give ", here, " to ", object);
    case Kind::kTake: return cat("Take ", here, " from ", object);
    case Kind::kDirect: return cat("Move the pawn of ", object, " to a region with water");
    case Kind::kSend: return cat("Give any Region card to ", object);
    case Kind::kReclaim: return cat("Take ", here, " from the discard pile");
    case Kind::kPlay:
      return cat("Play ", object, ": ", describe(rules_.tasks[kFirstEventTask + index]));
    case Kind::kDiscard: return cat("Discard ", object);
    case Kind::kCard:
      return cat("Pass ", object, " to seat ",
                 state.prompt == Prompt::kCard ? pending.other_seat : pending.seat);
    case Kind::kRegion: return label_region(rules_, state, object);
    default: return label_seat(rules_, state, index);
  }
}

}  // namespace lowlands::rising_tide
