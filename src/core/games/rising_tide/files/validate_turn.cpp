// The invariants of where the turn stands: its phase, its counters and the task under way.
#include <optional>

#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {
namespace {

// Which of Pending's choices have been made.
enum Field : u8 {
  kHasRegion = 1,
  kHasLocation = 2,
  kHasTargets = 4,
  kHasSeat = 8,
  kHasOtherSeat = 16,
  kHasCard = 32
};

int fields_given(const Pending& pending) {
  const auto flag = [](bool given, Field field) { return given ? field : 0; };
  return flag(pending.region != kNone, kHasRegion) | flag(pending.location != kNone, kHasLocation) |
         flag(pending.targets.any(), kHasTargets) | flag(pending.seat != kNone, kHasSeat) |
         flag(pending.other_seat != kNone, kHasOtherSeat) | flag(pending.card != kNone, kHasCard);
}

// The fields that an effect has filled when it comes to a prompt, if it ever does.
std::optional<int> fields_due(Effect effect, Prompt prompt) {
  using enum Effect;
  struct Stage {
    std::initializer_list<Effect> effects;
    Prompt prompt;
    int fields;
  };
  constexpr int kSeats = kHasSeat | kHasOtherSeat;
  const std::initializer_list<Stage> stages{
      {{kPlaceDikes}, Prompt::kDike, 0},
      {{kExtraDike, kDikeEach, kFillLocations}, Prompt::kDike, kHasTargets},
      {{kDikeAndPort, kDikeAndStation}, Prompt::kDike, kHasRegion},
      {{kPlaceDikes, kBuildDike}, Prompt::kSpareDike, kHasLocation},
      {{kExtraDike, kDikeEach, kFillLocations}, Prompt::kSpareDike, kHasTargets | kHasLocation},
      {{kDikeAndPort, kDikeAndStation}, Prompt::kSpareDike, kHasRegion | kHasLocation},
      {{kBuildPort, kBuildStation, kDikeAndPort, kDikeAndStation},
       Prompt::kSpareBuilding,
       kHasRegion},
      {{kRemoveWater, kMoveWater, kExtraCube}, Prompt::kCube, 0},
      {{kOperate}, Prompt::kCube, kHasRegion},
      {{kOperate, kGatherPawns, kMovePawnsBeside, kShieldRegion, kFillLocations, kDikeAndPort,
        kDikeAndStation},
       Prompt::kRegion,
       0},
      {{kDirect}, Prompt::kRegion, kHasSeat},
      {{kMoveWater}, Prompt::kRegion, kHasRegion},
      {{kGatherPawns, kMovePawnsBeside}, Prompt::kSeat, kHasRegion},
      {{kSwapCards, kGiveCards}, Prompt::kSeat, 0},
      {{kSwapCards, kGiveCards}, Prompt::kOtherSeat, kHasSeat},
      {{kSwapCards, kGiveCards}, Prompt::kCard, kSeats},
      {{kSwapCards}, Prompt::kOtherCard, kSeats | kHasCard},
      {{kDelayStorms}, Prompt::kPlayerCard, 0},
  };
  for (const Stage& stage : stages) {
    if (stage.prompt == prompt && std::ranges::count(stage.effects, effect) > 0) {
      return stage.fields;
    }
  }
  return std::nullopt;
}

void check_payment(const Components& c, const State& state, Problems& problems) {
  const Pending& pending = state.pending;
  const int here = state.pawns[state.turn];
  const int structure = pending.task - kFirstStructureTask;
  const bool can_pay = pending.task == kPopulateTask
                           ? has_bit(c.low, here)
                           : structure >= 0 && structure < kMaxStructures &&
                                 has_bit(c.sites_at[here] & ~u64{state.built}, structure);
  if (problems.require(can_pay && fields_given(pending) == 0,
                       "pending.task: it cannot be paid for here")) {
    problems.require(pending.left > 0 && payable(c, state).size() >= pending.left,
                     "pending.left: expected from 1 to the cards of that colour in the hand");
  }
}

void check_choices_made(const Components& c, const State& state, Problems& problems) {
  const Pending& pending = state.pending;
  const Effect effect = task_of(c, state).effect;
  if (pending.region != kNone) {
    const bool needs_water = effect == Effect::kOperate || effect == Effect::kMoveWater;
    problems.require(has_bit(needs_water ? state.wet() : regions(c, state), pending.region),
                     "pending.region: expected a region", needs_water ? " with water" : "");
  }
  problems.require(pending.seat == kNone || pending.seat != pending.other_seat,
                   "pending.other_seat: the two seats must differ");
  problems.require(pending.card == kNone || has_bit(state.hand_cards(pending.seat), pending.card),
                   "pending.card: that seat does not hold it");
  if (state.prompt == Prompt::kSpareDike) {
    problems.require(state.dike_supply == 0, "prompt: the supply still has a dike");
  } else if (state.prompt == Prompt::kSpareBuilding) {
    problems.require(!has_bit(state.buildings[building_of(effect)], pending.region),
                     "pending.region: it already has one");
  } else if (state.prompt == Prompt::kPlayerCard) {
    problems.require(state.deck.revealed_count < task_of(c, state).count && state.deck.piles[0] > 0,
                     "player_deck.revealed: no further card is to be revealed");
  }
}

void check_task(const Components& c, const State& state, Problems& problems) {
  const Pending& pending = state.pending;
  const Task& task = task_of(c, state);
  const std::string& name = c.names.tasks[pending.task];
  if (pending.task >= kFirstEventTask) {
    const int event = pending.task - kFirstEventTask;
    problems.require(has_bit(state.discarded_events, event), "pending.task: ", name,
                     " must be in player_discards");
    problems.require(state.phase == Phase::kActions || has_bit(c.any_time_events, event),
                     "pending.task: ", name, " belongs to the actions step");
  } else {
    problems.require(
        state.phase == (pending.task == kOperateTask ? Phase::kPumps : Phase::kActions),
        "pending.task: ", name, " does not belong to this step");
  }
  if (state.prompt == Prompt::kPayment) return check_payment(c, state, problems);

  if (!problems.require(fields_due(task.effect, state.prompt) == fields_given(pending),
                        "pending: it does not fit ", name, " at the prompt ",
                        name_of(state.prompt))) {
    return;
  }
  const int most = task.effect == Effect::kDelayStorms ? 0 : task.count;
  problems.require(pending.left <= most && pending.left >= std::min(most, 1),
                   "pending.left: expected ", std::min(most, 1), " to ", most);
  check_choices_made(c, state, problems);
}

bool fits_phase(const Components& c, const State& state) {
  const Phase phase = state.phase;
  const bool has_windows = phase == Phase::kActions || phase == Phase::kPumps ||
                           phase == Phase::kWaterFlows ||
                           (phase == Phase::kStorms && state.storms > 0) ||
                           (phase == Phase::kDikesFail && state.failures > 0);
  if (state.pending.task != kNoTask) return has_windows;
  if (phase == Phase::kSetup && state.prompt != Prompt::kFailingDike) {
    return state.prompt != Prompt::kNothing && state.prompt == next_in_setup(c, state);
  }
  switch (state.prompt) {
    case Prompt::kNothing: return phase == Phase::kOver;
    case Prompt::kPlayerCard:
      return phase == Phase::kDraw && state.draws > 0 && state.deck.revealed_count == 0 &&
             state.deck.size >= state.draws;
    case Prompt::kFailureCard:
      return state.layer_count > 0 &&
             (phase == Phase::kStorms || (phase == Phase::kDikesFail && state.failures > 0));
    case Prompt::kFailingDike:
      return phase == Phase::kSetup || phase == Phase::kStorms || phase == Phase::kDikesFail;
    case Prompt::kAction: return phase == Phase::kActions && state.actions > 0;
    case Prompt::kEvent:
    case Prompt::kHandLimit: return has_windows;
    default: return false;
  }
}

void check_counters(const Components& c, const State& state, Problems& problems) {
  const Phase phase = state.phase;
  const auto only_in = [&](bool is_set, bool is_due, std::string_view key) {
    problems.require(!is_set || is_due, key, ": it has no place in the step ", name_of(phase));
  };
  only_in(state.actions > 0, phase == Phase::kActions, "actions_left");
  only_in(state.draws > 0, phase == Phase::kDraw, "draws_left");
  only_in(state.storms > 0, phase == Phase::kDraw || phase == Phase::kStorms, "storms_pending");
  only_in(state.failures > 0, phase == Phase::kDikesFail, "dike_failures_left");
  only_in(state.sandbags != 0, phase > Phase::kSetup && phase < Phase::kDikesFail, "sandbags");
  only_in(state.shielded != 0, phase > Phase::kSetup && phase < Phase::kOver, "shielded");
  only_in(state.operated != 0, phase == Phase::kPumps, "operated");
  problems.require(state.actions <= most_actions(c, state.discarded_events),
                   "actions_left: no event has given that many");
  problems.require(state.draws + state.storms <= c.cards_drawn, "storms_pending: only ",
                   c.cards_drawn, " cards are drawn");
  problems.require((state.shielded & ~state.low) == 0, "shielded: expected low regions");
  problems.require((state.operated & ~state.buildings[kStation]) == 0,
                   "operated: expected regions with a pumping station");
  problems.require((state.ending != Ending::kNotYet) == (phase == Phase::kOver),
                   "ending: a game has one exactly when its step is over");
  problems.require(state.ending != Ending::kWon || has_won(c, state),
                   "ending: an objective is not met");
  problems.require(phase != Phase::kSetup || state.turn == 0, "active_seat: seat 0 runs the setup");
}

}  // namespace

void check_turn(const Components& c, const State& state, Problems& problems) {
  const Pending& pending = state.pending;
  check_counters(c, state, problems);
  problems.require(fits_phase(c, state), "prompt: ", name_of(state.prompt),
                   " does not fit the step ", name_of(state.phase), " as it stands");
  const bool any_seat = state.prompt == Prompt::kEvent || state.prompt == Prompt::kHandLimit ||
                        (pending.task >= kFirstEventTask && state.prompt >= Prompt::kAction);
  problems.require(any_seat || state.actor == state.turn,
                   "actor: expected the seat whose turn it is");
  if (pending.task != kNoTask) return check_task(c, state, problems);
  if (state.prompt == Prompt::kFailingDike) {
    problems.require(fields_given(pending) == kHasRegion && pending.left > 0 &&
                         has_bit(state.failure_discards.regions(), pending.region),
                     "pending: expected `left`, and a `region` in dike_failure_discards");
  } else {
    problems.require(pending == Pending{}, "pending: nothing is under way");
  }
  if (state.prompt == Prompt::kHandLimit) {
    problems.require(state.hand_size(state.actor) > c.hand_limit,
                     "actor: that seat is not over the hand limit");
  }
}

}  // namespace lowlands::rising_tide
