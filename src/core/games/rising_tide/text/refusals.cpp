// Why a move is not legal.
#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {
namespace {

// Each of these gives nothing if the move does not answer the question at all.

std::string why_not_event(const Rules& rules, const State& state, int event) {
  const std::string& name = rules.names.cards[kFirstEvent + event];
  if (!has_bit(state.events[state.actor], event)) {
    return cat("seat ", state.actor, " does not hold ", name);
  }
  if (state.step != Step::kActions && !has_bit(rules.any_time_events, event)) {
    return cat(name, " is played only in the actions step");
  }
  switch (rules.tasks[kFirstEventTask + event].effect) {
    case Effect::kSwapCards: return "two players must each have another card to swap";
    case Effect::kGiveCards: return "nobody has a Region card to give";
    default: return "no pawn could move";
  }
}

std::string why_not_role(const Rules& rules, const State& state, Ability needed,
                         std::string_view role, std::string otherwise) {
  if (ability(rules, state, state.turn) == needed) return otherwise;
  return cat("only the ", role, " can do that");
}

std::string why_not_movement(const Rules& rules, const State& state, Decoded move) {
  const int here = state.pawns[state.turn];
  const std::string& from = rules.names.spaces[here];
  const std::string to = entry(rules.names.spaces, move.index);
  if (!has_bit(regions(rules, state), move.index)) return cat(to, " is not a region");
  if (move.index == here) return cat("the pawn is already in ", to);
  switch (move.kind) {
    case Kind::kDrive: return cat(to, " does not border ", from);
    case Kind::kSail: return cat("sailing there takes the card ", to);
    case Kind::kCharter: return cat("a charter takes the card of the pawn's region, ", from);
    case Kind::kReturn: return cat(to, " has no port");
    default:
      return why_not_role(rules, state, Ability::kPortMaster, "Port Master",
                          cat(from, " has no port"));
  }
}

std::string why_not_construct(const Rules& rules, const State& state, int index) {
  const std::string name = entry(rules.names.structures, index);
  if (index >= std::ssize(rules.names.structures)) return cat(name, " is not a structure");
  const Structure& structure = rules.structures[index];
  if (has_bit(state.built, index)) return cat(name, " is already built");
  if (!has_bit(structure.sites, state.pawns[state.turn])) {
    return cat(name, " is built in ", join(names_in(rules.names.spaces, structure.sites), " or "));
  }
  return cat(name, " takes ", structure.cards, ' ', rules.names.colours[structure.colour],
             " cards, and the hand has ",
             (state.hands[state.turn] & rules.colour_cards[structure.colour]).size());
}

std::string why_not_with_seat(const Rules& rules, const State& state, Decoded move) {
  const int here = state.pawns[state.turn];
  const std::string& region = rules.names.spaces[here];
  if (move.index >= rules.players) return cat("there is no seat ", move.index);
  if (move.kind == Kind::kDirect) {
    return why_not_role(rules, state, Ability::kDirector, "Director", "no other region has water");
  }
  if (move.index == state.turn) return "a card passes between two different players";
  if (move.kind == Kind::kSend) {
    return why_not_role(rules, state, Ability::kWarehouseManager, "Warehouse Manager",
                        has_bit(state.buildings[kPort], here) ? "the hand has no Region card"
                                                              : cat(region, " has no port"));
  }
  if (state.pawns[move.index] != here) return cat("seat ", move.index, " is not in ", region);
  return cat("seat ", move.kind == Kind::kGive ? state.turn : move.index,
             " does not hold the card ", region);
}

std::string why_not_action(const Rules& rules, const State& state, Decoded move) {
  const int here = state.pawns[state.turn];
  const std::string& region = rules.names.spaces[here];
  switch (move.kind) {
    case Kind::kDrive:
    case Kind::kSail:
    case Kind::kCharter:
    case Kind::kReturn:
    case Kind::kEmbark: return why_not_movement(rules, state, move);
    case Kind::kPump: {
      const std::string name = entry(rules.names.spaces, move.index);
      if (!has_bit(state.low, move.index)) return cat(name, " is not a low region");
      if (!has_bit(state.wet(), move.index)) return cat(name, " has no water");
      return cat("the pawn in ", region, " cannot reach ", name);
    }
    case Kind::kDike:
      if (!rules.locations_of[here].contains(move.index)) {
        return cat("that dike location does not border ", region);
      }
      if (!placeable(state, Locations::only(move.index)).any()) return "every dike stands there";
      return cat(region, " has water, which must be pumped first");
    case Kind::kBuild: {
      const int building = move.index % kFree;
      if (has_bit(state.buildings[building], here)) {
        return cat(region, " already has a ", kBuildingNames[building]);
      }
      if (move.index < kFree) return cat("building here takes the card ", region);
      return cat("only the ", building == kPort ? "Port Master" : "Carpenter",
                 " builds one with no card");
    }
    case Kind::kConstruct: return why_not_construct(rules, state, move.index);
    case Kind::kPopulate:
      if ((state.objectives & rules.population_objectives) == 0) {
        return "no population objective is in play";
      }
      return cat("the cards of its colour, the room there and the supply allow ",
                 counted(most_population(rules, state), "population cube"), " in ", region);
    case Kind::kGive:
    case Kind::kTake:
    case Kind::kDirect:
    case Kind::kSend: return why_not_with_seat(rules, state, move);
    case Kind::kReclaim:
      return why_not_role(rules, state, Ability::kSanitationEngineer, "Sanitation Engineer",
                          cat("the discard pile has no card ", region));
    default: return "";
  }
}

}  // namespace

std::string Game::why_illegal(const View& view, Move move) const {
  const State& state = view.known;
  const Decoded decoded = kDecoded[move];
  if (decoded.kind == Kind::kPlay && state.prompt <= Prompt::kHandLimit) {
    return why_not_event(rules_, state, decoded.index);
  }
  if (state.prompt == Prompt::kAction) {
    std::string reason = why_not_action(rules_, state, decoded);
    if (!reason.empty()) return reason;
  }
  std::string reason = cat("seat ", state.actor, " must ", question(rules_, state));
  const Moves moves = legal_moves(state);
  constexpr int kListed = 8;
  Catalogue::List names;
  for (int rank = 0; rank < std::min(moves.count(), kListed); ++rank) {
    names.push_back(move_name(moves.nth(rank)));
  }
  return cat(reason, ": ", join(names, ", "), moves.count() > kListed ? ", ..." : "");
}

}  // namespace lowlands::rising_tide
