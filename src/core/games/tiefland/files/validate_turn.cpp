// The invariants of the turn: whose it is, and what each prompt may have pending.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

class TurnChecker {
 public:
  TurnChecker(const Components& c, const State& state, Problems& problems)
      : c_(c), state_(state), farm_(state.farm()), problems_(problems) {}

  void run() {
    check_farmers();
    check_idle_fields();
    check_prompt();
    check_agenda();
    check_waiting_gains();
  }

 private:
  bool at(auto... prompts) const { return ((state_.prompt == prompts) || ...); }
  // The prompts by which a progress token or a tile's effect is resolved.
  bool in_effect() const {
    return at(Prompt::kFreeFence, Prompt::kLaborer, Prompt::kReward, Prompt::kGainCard);
  }
  // The prompt at which `points` counts something of the income.
  Prompt income_with_points() const {
    return c_.draws_income_first ? Prompt::kIncomeCard : Prompt::kIncome;
  }
  bool in_building() const {
    return at(Prompt::kFeature, Prompt::kPay, Prompt::kSite, Prompt::kNewTile);
  }

  bool require(bool holds, const auto&... problem) const {
    return problems_.require(holds, "turn.", problem...);
  }
  void require_range(std::string_view key, int value, int low, int high) const {
    require(value >= low && value <= high, key, ": expected ", low, " to ", high, " at the step ",
            prompt_name(state_.prompt), ", found ", value);
  }
  void allow(std::string_view key, bool given, bool allowed) const {
    require(!given || allowed, key, ": it has no place at the step ", prompt_name(state_.prompt));
  }

  // How many farmers the seat has yet to place.
  int free_farmers(int seat) const {
    const Phase phase = phase_of(state_);
    if (phase != Phase::kWork) return are_farmers_home() ? kFarmers : 0;
    const auto place = [&](int of) { return (of - state_.first + c_.players) % c_.players; };
    const int later =
        popcount(state_.farms[state_.turn].free_farmers) + (at(Prompt::kFarmer) ? 0 : 1);
    const bool has_placed =
        seat == state_.turn ? !at(Prompt::kFarmer) : place(seat) < place(state_.turn);
    return std::clamp(later, 1, kFarmers) - static_cast<int>(has_placed);
  }

  bool are_farmers_home() const {
    return phase_of(state_) == Phase::kTurnOfTheTide ||
           ((at(Prompt::kFloodValue) || state_.occasion == Occasion::kHighTide) &&
            state_.round + 1 < kRounds);
  }

  void check_farmers() const {
    for (int seat = 0; seat < c_.players; ++seat) {
      const int found = popcount(state_.farms[seat].free_farmers);
      problems_.require(found == free_farmers(seat), "farms[", seat, "].placed_farmers: expected ",
                        kFarmers - free_farmers(seat), " placed or passed at this point, found ",
                        kFarmers - found);
    }
    require(
        state_.turn == state_.first || !at(Prompt::kFloodBack, Prompt::kFloodValue, Prompt::kOver),
        "seat: expected the first player at the step ", prompt_name(state_.prompt));
  }

  void check_idle_fields() const {
    const bool contributes = at(Prompt::kContribute, Prompt::kContributeExtra, Prompt::kHelp);
    const bool has_agenda = in_effect() || in_building();
    allow("actor", state_.actor != state_.turn, at(Prompt::kHelp) || in_effect());
    allow("points", state_.points != 0,
          has_agenda || at(Prompt::kTile, Prompt::kContributeExtra, Prompt::kFence, Prompt::kLift,
                           Prompt::kTrade, Prompt::kDraw, income_with_points()));
    allow("tile", state_.tile != kNone, at(Prompt::kPay, Prompt::kSite, Prompt::kReward));
    allow("cost", !state_.pending.empty(), at(Prompt::kPay, Prompt::kMarketCard));
    allow("placed_fences", state_.placed != 0, at(Prompt::kFence, Prompt::kLift));
    allow("half_paid", state_.half_paid != 0, contributes);
    allow("laborer_icons", state_.laborer_icons != 0,
          at(Prompt::kLaborer, Prompt::kFreeFence, Prompt::kNewTile) ||
              (at(Prompt::kPay) && state_.tile == kNone));
    allow("token_step", state_.token_steps != 0, in_effect());
    allow("effects", state_.effects != 0, has_agenda);
    allow("contributed", state_.contributed != 0,
          contributes || in_effect() ||
              at(Prompt::kAsk, Prompt::kDraw, Prompt::kDrawCard, Prompt::kDisplayCard));
    allow("helper", state_.helper != kNone, in_effect());
  }

  void check_count(int low, int high) const { require_range("count", state_.count, low, high); }
  void check_points(int low, int high) const { require_range("points", state_.points, low, high); }

  void check_card_prompt(int low, int high) const {
    check_count(low, high);
    require(!state_.deck.empty(), "step: the deck has no card to deal");
  }

  void check_tile() const {
    if (!require(state_.tile != kNone, "tile: missing") || !problems_.empty()) return;
    require(has_bit(placeable_tiles(c_, state_), state_.tile), "tile: the tile ",
            c_.tile_names[state_.tile], " is not face up, or cannot be laid on this farm");
    const int waiting =
        c_.tiles[state_.tile].is_building() ? state_.effects : kFeatureEffects | kBuiltGains;
    require((state_.effects & waiting) == 0, "effects: they come before this tile is built");
  }

  void check_contribution() const {
    check_count(1, kMaxPoints - state_.contributed);
    require(!dike_is_finished(c_, state_), "step: the dike is finished");
    require((state_.half_paid & ~farm_.perks[Perks::kWorkshops]) == 0,
            "half_paid: the farm has no such workshop");
    require(!at(Prompt::kHelp) || state_.actor != state_.turn, "actor: an opponent helps");
  }

  void check_fence_action() const {
    const int placed = popcount(state_.placed);
    require((state_.placed & ~farm_.fences) == 0, "placed_fences: they must be on the farm");
    check_points(at(Prompt::kFence) ? 1 : 0, kMaxPoints - placed);
    check_count(0, at(Prompt::kFence) ? 0 : placed - 1);
  }

  void check_prompt() const {
    check_points(at(Prompt::kTile, Prompt::kTrade, Prompt::kDraw) ? 1 : 0,
                 at(Prompt::kIncome)       ? kMaxPerk - state_.income_choices()
                 : at(Prompt::kIncomeCard) ? kMaxPerk
                                           : kMaxPoints);
    switch (state_.prompt) {
      case Prompt::kFeature:
        require((state_.effects & (kFeatureEffects | kBuiltGains)) == 0,
                "effects: they come before this step");
        return check_count(1, kMaxPoints);
      case Prompt::kPay:
        require(state_.pending.total() > state_.waivers(), "cost: nothing is left to pay");
        if (state_.tile != kNone) check_tile();
        return check_count(0, state_.tile == kNone ? 0 : farm_.laborers_on(kBuild));
      case Prompt::kSite: check_tile(); return check_count(0, 0);
      case Prompt::kContribute:
      case Prompt::kContributeExtra:
      case Prompt::kHelp: return check_contribution();
      case Prompt::kAsk:
        require(state_.contributed != 0, "contributed: there is nothing to ask help for");
        require(!dike_is_finished(c_, state_), "step: the dike is finished");
        return check_count(0, 0);
      case Prompt::kFence:
      case Prompt::kLift: return check_fence_action();
      case Prompt::kFreeFence: return check_count(1, c_.fences - popcount(farm_.fences));
      case Prompt::kDraw: return check_count(0, 1);
      case Prompt::kSellSheep:
      case Prompt::kBuySheep:
        require(supply_trade(c_, state_, state_.prompt) != nullptr,
                "step: no tile offers this trade");
        return check_count(0, 0);
      case Prompt::kIncome: return check_count(1, kMaxPerk);
      case Prompt::kDiscard:
        require(farm_.hand.total() > hand_limit(c_, state_, state_.actor),
                "step: the hand is within the limit");
        return check_count(0, 0);
      case Prompt::kDrawCard: return check_card_prompt(1, kMaxPoints);
      case Prompt::kGainCard: return check_card_prompt(1, kMaxAmount);
      case Prompt::kIncomeCard: return check_card_prompt(1, 2 * kMaxPerk);
      case Prompt::kMarketCard:
        require(c_.players == 2, "step: the market helps only in a two-player game");
        return check_card_prompt(1, kMaxPoints - state_.pending.total());
      case Prompt::kDisplayCard:
        require(state_.display.total() < c_.display_size, "step: the display is full");
        return check_card_prompt(0, 0);
      case Prompt::kNewTile:
        require(state_.stack() != kStormStack, "stack: storm surge buildings are not replaced");
        return;
      default: return check_count(0, 0);
    }
  }

  void check_waiting_tile(u8 tile, int effects) const {
    if (effects == 0) return;
    require(
        owner_of(state_.tiles[tile]) == state_.actor && (effects & ~c_.tiles[tile].immediate) == 0,
        "effects: the farm has no ", c_.tile_names[tile], " with such an at-once effect");
  }

  // Icons that have been resolved are not on record, so this is only a bound.
  void check_laborer_icons() const {
    const int built = std::clamp(fences_built(c_, state_, state_.actor), 0, c_.stock);
    const int buildings = std::min(popcount(farm_.buildings), kMaxBuildings);
    require(state_.laborer_icons <= c_.fence_laborers[built] + c_.building_laborers[buildings],
            "laborer_icons: the income board shows fewer");
  }

  void check_agenda() const {
    check_laborer_icons();
    check_waiting_tile(state_.feature, state_.effects & kFeatureEffects);
    check_waiting_tile(state_.building, state_.effects & kBuildingEffects);
    require(state_.effects == 0 || state_.contributed == 0,
            "effects: none is left once resources are contributed");
    require(state_.actor == state_.turn || at(Prompt::kHelp) ||
                (state_.points | state_.effects | state_.contributed) == 0,
            "actor: a helper has only progress tokens to resolve");
    require(state_.helper == kNone ||
                (state_.helper != state_.turn && state_.contributed != 0 && state_.points == 0),
            "helper: expected an opponent who has contributed, after the spare points");
    if (state_.token_steps == 0 && (!at(Prompt::kReward) || state_.offers_follow_up())) return;
    const int space = c_.token_space[state_.token_steps];
    if (!require(space != kNone && state_.token_steps <= state_.steps[state_.actor],
                 "token_step: the marker has reached no progress token there")) {
      return;
    }
    const int token = state_.progress_tokens[space];
    require(!at(Prompt::kReward) || token == kNone || c_.token_effects[token].size == 2,
            "token_step: that progress token offers no choice");
  }

  void check_waiting_gains() const {
    const Gains waiting = state_.waiting();
    allow(waiting != 0 ? "waiting" : "occasion", state_.occasion != Occasion::kNone,
          c_.gain_count != 0 && phase_of_prompt(state_) == Phase::kWork && !at(Prompt::kFarmer));
    u64 events = bit(kAtOnce) | bit(kFeatureBuilt) | bit(kBuildingBuilt);
    events |= state_.occasion <= Occasion::kTurn ? low_bits(kActions) : bit(event_of(state_));
    for (const int gain : Bits(waiting)) {
      const auto [tile, index] = c_.gains[gain];
      require(owns(state_, state_.turn, tile) &&
                  (c_.tiles[tile].effects.items[index].events & events) != 0,
              "waiting: nothing can have set off the ", c_.tile_names[tile], " for this seat");
    }
    if (!state_.offers_follow_up()) return;
    require(waiting != 0 && c_.gains[next_gain(c_, state_)].tile == state_.tile &&
                next_effect(c_, state_).kind == EffectKind::kTakeAction &&
                owns(state_, state_.actor, state_.tile) &&
                works(state_, state_.tile, next_effect(c_, state_)),
            "tile: its follow-up action must be the first gain that waits");
    require((state_.points | state_.effects | state_.token_steps | state_.contributed) == 0,
            "tile: a follow-up action comes when the turn holds nothing else");
  }

  const Components& c_;
  const State& state_;
  const Farm& farm_;
  Problems& problems_;
};

}  // namespace

void check_turn(const Components& c, const State& state, Problems& problems) {
  TurnChecker(c, state, problems).run();
}

}  // namespace lowlands::tiefland
