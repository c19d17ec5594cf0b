// Why a move is not legal.
#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {
namespace {

// Each of these gives nothing if the move does not answer the question at all.

std::string why_not_event(const Components& c, const State& state, int event) {
  const std::string& name = c.names.cards[kFirstEvent + event];
  if (!has_bit(state.events[state.actor], event)) {
    return cat("seat ", state.actor, " does not hold ", name);
  }
  if (state.phase != Phase::kActions && !has_bit(c.any_time_events, event)) {
    return cat(name, " is played only in the actions step");
  }
  switch (c.tasks[kFirstEventTask + event].effect) {
    case Effect::kSwapCards: return "two players must each have another card to swap";
    case Effect::kGiveCards: return "nobody has a Region card to give";
    default: return "no pawn could move";
  }
}

std::string why_not_role(const Components& c, const State& state, Ability needed,
                         std::string_view role, std::string otherwise) {
  if (ability(c, state, state.turn) == needed) return otherwise;
  return cat("only the ", role, " can do that");
}

std::string why_not_movement(const Components& c, const State& state, Meaning<Verb> move) {
  const int here = state.pawns[state.turn];
  const std::string& from = c.names.spaces[here];
  const std::string to = entry(c.names.spaces, move.subject);
  if (!has_bit(regions(c, state), move.subject)) return cat(to, " is not a region");
  if (move.subject == here) return cat("the pawn is already in ", to);
  switch (move.verb) {
    case Verb::kDrive: return cat(to, " does not border ", from);
    case Verb::kSail: return cat("sailing there takes the card ", to);
    case Verb::kCharter: return cat("a charter takes the card of the pawn's region, ", from);
    case Verb::kReturn: return cat(to, " has no port");
    default:
      return why_not_role(c, state, Ability::kPortMaster, "Port Master", cat(from, " has no port"));
  }
}

std::string why_not_construct(const Components& c, const State& state, int index) {
  const std::string name = entry(c.names.structures, index);
  if (index >= std::ssize(c.names.structures)) return cat(name, " is not a structure");
  const Structure& structure = c.structures[index];
  if (has_bit(state.built, index)) return cat(name, " is already built");
  if (!has_bit(structure.sites, state.pawns[state.turn])) {
    return cat(name, " is built in ", join(names_in(c.names.spaces, structure.sites), " or "));
  }
  return cat(name, " takes ", structure.cards, ' ', c.names.colours[structure.colour],
             " cards, and the hand has ",
             (state.hands[state.turn] & c.colour_cards[structure.colour]).size());
}

std::string why_not_with_seat(const Components& c, const State& state, Meaning<Verb> move) {
  const int here = state.pawns[state.turn];
  const std::string& region = c.names.spaces[here];
  if (move.subject >= c.players) return cat("there is no seat ", move.subject);
  if (move.verb == Verb::kDirect) {
    return why_not_role(c, state, Ability::kDirector, "Director", "no other region has water");
  }
  if (move.subject == state.turn) return "a card passes between two different players";
  if (move.verb == Verb::kSend) {
    return why_not_role(c, state, Ability::kWarehouseManager, "Warehouse Manager",
                        has_bit(state.buildings[kPort], here) ? "the hand has no Region card"
                                                              : cat(region, " has no port"));
  }
  if (state.pawns[move.subject] != here) return cat("seat ", move.subject, " is not in ", region);
  return cat("seat ", move.verb == Verb::kGive ? state.turn : move.subject,
             " does not hold the card ", region);
}

std::string why_not_action(const Components& c, const State& state, Meaning<Verb> move) {
  const int here = state.pawns[state.turn];
  const std::string& region = c.names.spaces[here];
  switch (move.verb) {
    case Verb::kDrive:
    case Verb::kSail:
    case Verb::kCharter:
    case Verb::kReturn:
    case Verb::kEmbark: return why_not_movement(c, state, move);
    case Verb::kPump: {
      const std::string name = entry(c.names.spaces, move.subject);
      if (!has_bit(state.low, move.subject)) return cat(name, " is not a low region");
      if (!has_bit(state.wet(), move.subject)) return cat(name, " has no water");
      return cat("the pawn in ", region, " cannot reach ", name);
    }
    case Verb::kDike:
      if (!c.locations_of[here].contains(move.subject)) {
        return cat("that dike location does not border ", region);
      }
      if (!placeable(state, Locations::only(move.subject)).any()) return "every dike stands there";
      return cat(region, " has water, which must be pumped first");
    case Verb::kBuild: {
      const int building = move.subject % kFree;
      if (has_bit(state.buildings[building], here)) {
        return cat(region, " already has a ", kBuildingNames[building]);
      }
      if (move.subject < kFree) return cat("building here takes the card ", region);
      return cat("only the ", building == kPort ? "Port Master" : "Carpenter",
                 " builds one with no card");
    }
    case Verb::kConstruct: return why_not_construct(c, state, move.subject);
    case Verb::kPopulate:
      if ((state.objectives & c.population_objectives) == 0) {
        return "no population objective is in play";
      }
      return cat("the cards of its colour, the room there and the supply allow ",
                 counted(most_population(c, state), "population cube"), " in ", region);
    case Verb::kGive:
    case Verb::kTake:
    case Verb::kDirect:
    case Verb::kSend: return why_not_with_seat(c, state, move);
    case Verb::kReclaim:
      return why_not_role(c, state, Ability::kSanitationEngineer, "Sanitation Engineer",
                          cat("the discard pile has no card ", region));
    default: return "";
  }
}

}  // namespace

std::string Game::why_illegal(const View& view, Move move) const {
  const State& state = view.known;
  const Meaning<Verb> meaning = kMeanings<Verb>[move];
  if (meaning.verb == Verb::kPlay && state.prompt <= Prompt::kHandLimit) {
    return why_not_event(c_, state, meaning.subject);
  }
  if (state.prompt == Prompt::kAction) {
    std::string reason = why_not_action(c_, state, meaning);
    if (!reason.empty()) return reason;
  }
  std::string reason = cat("seat ", state.actor, " must ", question(state));
  const Moves moves = legal_moves(state);
  constexpr int kListed = 8;
  Catalogue::List names;
  for (int rank = 0; rank < std::min(moves.count(), kListed); ++rank) {
    names.push_back(move_name(moves.nth(rank)));
  }
  return cat(reason, ": ", join(names, ", "), moves.count() > kListed ? ", ..." : "");
}

}  // namespace lowlands::rising_tide
