// What a seat is asked, and what a legal move does, in plain words.
#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {
namespace {

std::string in_words(const Task& task) {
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

std::string label_region(const Components& c, const State& state, const std::string& region) {
  const Pending& pending = state.pending;
  if (state.prompt == Prompt::kSpareBuilding) {
    return cat("Move the one in ", region, " to ", c.names.spaces[pending.region]);
  }
  switch (task_of(c, state).effect) {
    case Effect::kOperate: return cat("Run the pumping station in ", region);
    case Effect::kDirect: return cat("Move the pawn of seat ", pending.seat, " to ", region);
    case Effect::kShieldRegion: return cat("Keep this turn's water flow out of ", region);
    case Effect::kFillLocations: return cat("Fill the empty dike locations of ", region);
    case Effect::kMoveWater:
      return cat("Move the cube from ", c.names.spaces[pending.region], " to ", region);
    case Effect::kDikeAndPort: return cat("Give ", region, " a dike and a port");
    case Effect::kDikeAndStation: return cat("Give ", region, " a dike and a pumping station");
    default: return cat("Move pawns to ", region);
  }
}

std::string label_seat(const Components& c, const State& state, int seat) {
  if (state.pending.region != kNone) {
    return cat("Move the pawn of seat ", seat, " to ", c.names.spaces[state.pending.region]);
  }
  if (task_of(c, state).effect == Effect::kSwapCards) {
    return cat("Have seat ", seat, " swap a card");
  }
  return cat("Have seat ", seat, state.prompt == Prompt::kSeat ? " give" : " receive", " cards");
}

}  // namespace

std::string Game::question(const State& state) const {
  const Pending& pending = state.pending;
  const std::string purpose = cat(" for ", c_.names.tasks[pending.task]);
  switch (state.prompt) {
    case Prompt::kAction: return "do an action, play an event or pass";
    case Prompt::kEvent: return "play an event or pass";
    case Prompt::kHandLimit:
      return cat("discard or play an event, to get down to ", counted(c_.hand_limit, "card"));
    case Prompt::kFailingDike: return cat("remove a dike of ", c_.names.spaces[pending.region]);
    case Prompt::kPayment: return cat("discard ", counted(pending.left, "more card"), purpose);
    case Prompt::kDike: return cat("choose a dike location", purpose);
    case Prompt::kSpareDike:
      return cat("remove a dike from elsewhere to put at ", c_.names.locations[pending.location]);
    case Prompt::kSpareBuilding:
      return cat("choose the region whose piece moves to ", c_.names.spaces[pending.region]);
    case Prompt::kCube: return cat("choose a water cube to pump", purpose);
    case Prompt::kRegion: return cat("choose a region", purpose);
    case Prompt::kSeat: return cat("choose a seat", purpose);
    case Prompt::kOtherSeat: return cat("choose a second seat", purpose);
    case Prompt::kCard: return cat("choose a card of seat ", pending.seat, purpose);
    case Prompt::kOtherCard: return cat("choose a card of seat ", pending.other_seat, purpose);
    default: return "";
  }
}

std::string Game::label(const View& view, Move move) const {
  const State& state = view.known;
  const Pending& pending = state.pending;
  const auto [verb, subject] = kMeanings<Verb>[move];
  const std::string object = object_of(c_, kMeanings<Verb>[move]);
  const std::string& here = c_.names.spaces[state.pawns[state.turn]];
  switch (verb) {
    case Verb::kPass:
      if (state.prompt == Prompt::kEvent) return "Play no event now";
      return cat("Give up ", counted(state.actions, "action"));
    case Verb::kDone:
      if (state.prompt == Prompt::kDike) return "Place no more dikes";
      return cat("Do no more for ", c_.names.tasks[pending.task]);
    case Verb::kDrive: return cat("Drive to ", object);
    case Verb::kSail: return cat("Sail to ", object, ", discarding its card");
    case Verb::kCharter: return cat("Charter a boat to ", object, ", discarding ", here);
    case Verb::kReturn: return cat("Return to the port in ", object);
    case Verb::kEmbark: return cat("Go from this port to ", object);
    case Verb::kPump:
      return cat("Take a water cube from ", object, ", which has ", state.water.at(subject));
    case Verb::kDike: return cat("Put a dike at ", object, ", which has ", state.dikes[subject]);
    case Verb::kRemove:
      return cat("Take a dike from ", object, ", which has ", state.dikes[subject]);
    case Verb::kBuild:
      return cat("Build a ", kBuildingNames[subject % kFree], " in ", here,
                 subject < kFree ? ", discarding its card" : " with no card");
    case Verb::kConstruct: {
      const Structure& structure = c_.structures[subject];
      return cat("Build ", object, " with ", structure.cards, ' ',
                 c_.names.colours[structure.colour],
                 " cards: ", in_words(c_.tasks[kFirstStructureTask + subject]));
    }
    case Verb::kPopulate:
      return cat("Add ", counted(subject + 1, "population cube"), " to ", here,
                 ", for a card each");
    case Verb::kGive: return cat("Give ", here, " to ", object);
    case Verb::kTake: return cat("Take ", here, " from ", object);
    case Verb::kDirect: return cat("Move the pawn of ", object, " to a region with water");
    case Verb::kSend: return cat("Give any Region card to ", object);
    case Verb::kReclaim: return cat("Take ", here, " from the discard pile");
    case Verb::kPlay:
      return cat("Play ", object, ": ", in_words(c_.tasks[kFirstEventTask + subject]));
    case Verb::kDiscard: return cat("Discard ", object);
    case Verb::kCard:
      return cat("Pass ", object, " to seat ",
                 state.prompt == Prompt::kCard ? pending.other_seat : pending.seat);
    case Verb::kRegion: return label_region(c_, state, object);
    default: return label_seat(c_, state, subject);
  }
}

}  // namespace lowlands::rising_tide
