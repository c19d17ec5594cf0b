// The names of moves and of the things that they name.
#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {
namespace {

constexpr NameList<static_cast<int>(Verb::kEnd)> kVerbs{
    "pass",   "done",   "drive",  "sail",    "charter",   "return",   "embark",
    "pump",   "dike",   "remove", "build",   "construct", "populate", "give",
    "take",   "direct", "send",   "reclaim", "play",      "discard",  "card",
    "region", "seat",   "draw",   "fail",    "role",      "objective"};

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
  while (Names(names).has(name)) name += '#';
  return name;
}

Catalogue::List names_in(const Catalogue::List& names, u64 set) {
  Catalogue::List found;
  for (const int index : Bits(set)) found.push_back(entry(names, index));
  return found;
}

Catalogue::List names_in(const Components& c, Locations locations) {
  Catalogue::List found;
  locations.for_each([&](int location) { found.push_back(c.names.locations[location]); });
  return found;
}

Catalogue::List names_in(const Components& c, Cards cards, u16 events) {
  Catalogue::List found;
  for (const int place : Bits(cards.bits)) found.push_back(c.names.cards[place / 2]);
  for (const int event : Bits(events)) found.push_back(c.names.cards[kFirstEvent + event]);
  return found;
}

std::string object_of(const Components& c, Meaning<Verb> move) {
  const Catalogue& names = c.names;
  switch (move.verb) {
    case Verb::kPass:
    case Verb::kDone:
    case Verb::kReclaim: return "";
    case Verb::kDike:
    case Verb::kRemove: return entry(names.locations, move.subject);
    case Verb::kBuild:
      return cat(move.subject >= kFree ? "free " : "", kBuildingNames[move.subject % kFree]);
    case Verb::kConstruct: return entry(names.structures, move.subject);
    case Verb::kPopulate: return cat(move.subject + 1);
    case Verb::kGive:
    case Verb::kTake:
    case Verb::kDirect:
    case Verb::kSend: return cat("seat ", move.subject);
    case Verb::kSeat: return cat(move.subject);
    case Verb::kPlay: return names.cards[kFirstEvent + move.subject];
    case Verb::kSail:
    case Verb::kDiscard:
    case Verb::kCard:
    case Verb::kDraw:
    case Verb::kFail: return names.cards[move.subject];
    case Verb::kRole: return entry(names.roles, move.subject);
    case Verb::kObjective: return entry(names.objectives, move.subject);
    default: return entry(names.spaces, move.subject);
  }
}

std::string Game::move_name(Move move) const {
  const Meaning<Verb> meaning = kMeanings<Verb>[move];
  return fold(cat(kVerbs[static_cast<int>(meaning.verb)], ' ', object_of(c_, meaning)));
}

MoveInfo Game::move_info(Move move) const {
  using enum Verb;
  const auto [verb, subject] = kMeanings<Verb>[move];
  const std::string object = object_of(c_, kMeanings<Verb>[move]);
  MoveInfo info{std::string(kVerbs[static_cast<int>(verb)])};
  // clang-format off
  switch (verb) {
    case kPass: case kDone: case kReclaim: return info;
    case kDike: case kRemove: return info.with("location", object);
    case kBuild:
      return info.with("building", kBuildingNames[subject % kFree]).with("free", subject >= kFree);
    case kConstruct: return info.with("structure", object);
    case kPopulate: return info.with("count", subject + 1);
    case kGive: case kTake: case kDirect: case kSend: case kSeat: return info.with("seat", subject);
    case kPlay: case kDiscard: case kCard: case kDraw: return info.with("card", object);
    case kRole: case kObjective: return info.with("name", object);
    default: return info.with("region", object);
  }
  // clang-format on
}

std::string_view Game::prompt(const State& state) { return name_of(state.prompt); }

Move Game::find_move(std::string_view text) const {
  const std::string typed = fold(text);
  for (const Verb verb : {Verb::kDike, Verb::kRemove}) {
    const std::string lead = cat(kVerbs[static_cast<int>(verb)], ' ');
    if (!typed.starts_with(lead)) continue;
    const int location = find_location(c_, typed.substr(lead.size()));
    if (location >= 0) return move_of(verb, location);
  }
  return kNoMove;
}

}  // namespace lowlands::rising_tide
