// The invariants of a position.
#include "lowlands/games/arle/files/reading.hpp"

namespace lowlands::arle {
namespace {

class Checker {
 public:
  Checker(const Components& c, const State& state, Problems& problems)
      : c_(c), state_(state), problems_(problems) {}

  void check_pieces() {
    for (int i = 0; i < kSupplies; ++i) {
      const int left = count_supply(c_, state_, i);
      require(left >= 0 && left == state_.supply[i], "farms: they hold ", c_.box[i] - left, " ",
              kSupplyNames[i], " tiles, and the game has ", c_.box[i]);
    }
    u32 placed = state_.available;
    for (int seat = 0; seat < c_.players; ++seat) {
      const Farm& farm = state_.farms[seat];
      for (const int twice : Bits(placed & farm.buildings)) {
        require(false, "farms[", seat, "].buildings: the ", kBuildingNames[twice],
                " is in two places");
      }
      placed |= farm.buildings;
      check_farm(farm, seat);
      check_vehicles(farm, seat);
    }
  }

  void check_calendar() {
    const Phase phase = state_.phase;
    const bool is_working = phase < Phase::kEndOfWork;
    require(is_working == (state_.turns_taken < c_.turns()), "turns: ", state_.turns_taken,
            " does not go with this phase");
    require(!is_working || state_.turn == (state_.starter + state_.turns_taken) % c_.players,
            "seat: it is the other player's turn");
    require(phase != Phase::kOver || state_.turn == state_.starter,
            "seat: is the starting player once the game is over");
    require(phase < Phase::kBeforeScoring || state_.half_year + 1 == c_.half_years,
            "phase: scoring follows the last half year");
    require(phase != Phase::kBreeding || !state_.is_summer(), "phase: animals breed only in May");
    require(phase != Phase::kStarterHouses || state_.is_summer(),
            "phase: Starter Houses are used only before November");
    require(phase != Phase::kVehiclesEmptied || state_.farm().small_houses() != 0,
            "phase: only the owner of a Small House acts once the vehicles are emptied");

    require((state_.farms[0].workers & state_.farms[1].workers) == 0,
            "farms[1].workers: a space holds only one worker");
    require(popcount(state_.occupied() & ~c_.in_season(state_)) < c_.players,
            "farms: more workers are on the other season's spaces than the Special Action allows");
    for (int seat = 0; seat < c_.players; ++seat) {
      require(popcount(state_.farms[seat].workers) <= workers_used(c_, state_, seat), "farms[",
              seat, "].workers: more than this player has had turns");
    }
  }

  void check_steps() {
    const Phase phase = state_.phase;
    const bool may_have_window = phase != Phase::kSetup && phase != Phase::kBreeding &&
                                 phase != Phase::kSustenanceDue && phase != Phase::kOver;
    const u32 own_houses = phase == Phase::kStarterHouses ? state_.farm().buildings : 0;
    require((state_.houses & ~own_houses) == 0, "houses: none of these is due");
    require(phase == Phase::kBreeding || state_.newborn == std::array<u8, kAnimals>{},
            "newborn: only while animals breed");
    require(state_.late == Latecomers{} || state_.is_late(),
            "late: only between the emptying of the vehicles and the breeding");
    require(state_.cuts == 0 || may_have_window, "cuts: not in this phase");
    require(state_.stowing == 0 || state_.is_work_phase(), "loading: only in the Work Phase");
    if (state_.flipping != 0) {
      require(state_.flipping == front_of(supply_of(state_.flipping)) && state_.stowing == 0 &&
                  (phase == Phase::kAction || phase == Phase::kStarterHouses),
              "flipping: this vehicle cannot be flipped now");
    }
    if (state_.destination != 0) {
      require(has_bit(state_.farm().underway, state_.destination - 1) && state_.is_work_phase(),
              "trip.destination: is not among the player's `underway`");
      require(state_.sold != 0 || has_sale(c_, state_.farm(), state_.destination - 1),
              "trip: the player has nothing to sell there");
    }
    require((state_.stowing | state_.flipping) == 0 || vehicle_choices(c_, state_) != 0,
            state_.stowing != 0 ? "loading" : "flipping", ": the player has no such vehicle");
    require((state_.stowing | state_.flipping | state_.destination) == 0 ||
                (state_.cuts == 0 && !state_.debt.is_due()),
            "debt: nothing is paid or cut while a vehicle is being loaded or flipped");
    require(state_.debt.is_due() ? may_have_window || phase == Phase::kSustenanceDue
                                 : phase != Phase::kSustenanceDue,
            "debt: does not go with this phase");
    check_action();
    check_debt();
  }

  void check_decision() {
    if (!require(state_.prompt == prompt_of(c_, state_), "prompt: does not follow from the rest"))
      return;
    for (int seat = 0; seat < c_.players; ++seat) {
      const bool may_be_crowded = seat == state_.turn && state_.phase != Phase::kBreeding &&
                                  state_.phase != Phase::kSustenanceDue &&
                                  state_.phase != Phase::kOver;
      require(may_be_crowded || animals_fit(c_, state_.farms[seat]), "farms[", seat,
              "].goods: the animals do not fit");
    }
    require(state_.phase != Phase::kBreeding || animals_fit(c_, state_),
            "late: the animals did not fit before these came");
    if (c_.animals_need_homes_at_once && (state_.destination | state_.stowing) != 0) {
      require(animals_fit(c_, state_), state_.destination != 0 ? "trip" : "loading",
              ": animals without a home must be released first");
    }
    if (state_.must_act != 0) {
      require(state_.prompt == Prompt::kChoice && state_.action < kSpaces &&
                  can_act(c_, state_, c_.actions[state_.action], state_.parts),
              "action.must_act: the worker must be at a choice, and able to act");
    }
    if (!problems_.empty()) return;
    State after = state_;
    if (!require(!proceed(c_, after), state_.parts != 0
                                          ? "action.parts: the next part is automatic"
                                          : "houses: none is left, so the phase is over")) {
      return;
    }
    require(state_.prompt == Prompt::kNone || legal_moves(c_, state_).count() != 0,
            "newborn: no arrangement of the animals gives these");
  }

 private:
  bool require(bool holds, const auto&... problem) { return problems_.require(holds, problem...); }

  void check_farm(const Farm& farm, int seat) {
    for (int good = 0; good < kTrackGoods; ++good) {
      require(farm.stock[good] <= c_.limit[good], "farms[", seat, "].goods.", kItemNames[good],
              ": the Goods Track holds at most ", c_.limit[good]);
    }
    const int land = count_empty_land(c_, farm);
    require(land >= 0 && land == farm.empty_land, "farms[", seat,
            "].tiles: the tiles, buildings and moors need more land than there is");
    require(farm.moors[kWetMoor] + farm.dehydrated_moors() <=
                c_.start.moors[kWetMoor] + c_.start.dehydrated_moors(),
            "farms[", seat, "].dehydrated_moors: more moors than a farm starts with");
    const int small = farm.small_equipment();
    const int large = farm.large_vehicles();
    require(small <= c_.small_spaces && large <= c_.large_spaces && small + large <= c_.barn_spaces,
            "farms[", seat, "].vehicles: the equipment does not fit in the barn");
    require((farm.visited & farm.underway) == 0, "farms[", seat,
            "].underway: a destination is used only once");
  }

  void check_vehicles(const Farm& farm, int seat) {
    int taken = seat == state_.turn ? state_.stowing : 0;
    for (const u8 vehicle : farm.vehicles) taken += spaces_taken(vehicle);
    int loaded = farm.cargo[kLoads];
    for (int i = 0; i < kLoads; ++i) loaded += farm.cargo[i] * c_.loads[i].size;
    for (const int place : Bits(farm.underway)) loaded += c_.destinations[place].size;
    require(taken == loaded, "farms[", seat, "].vehicles: ", taken,
            " spaces are taken, but `cargo` and `underway` need ", loaded);

    const bool is_waiting = seat != state_.turn && state_.turn == state_.starter;
    const bool has_gone_before = seat != state_.turn && !is_waiting;
    const bool is_emptied = state_.phase >= Phase::kBeforeScoring ||
                            (state_.phase >= Phase::kStarterHouses && has_gone_before) ||
                            (state_.phase > Phase::kStarterHouses && seat == state_.turn);
    require(!is_emptied || taken == 0, "farms[", seat, "].vehicles: they have been emptied by now");
  }

  void check_action() {
    const bool is_idle = !state_.has_action();
    require(state_.left != 0 || (state_.part | state_.tools_moved) == 0,
            "action.left: a part that is under way has a use left");
    if (is_idle) {
      require(state_.action == 0, "action.parts: an action has a part to come or under way");
      return;
    }
    const int building = state_.action - kSpaces;
    if (building < 0) {
      require(state_.phase == Phase::kAction && has_bit(state_.occupied(), state_.action),
              "action.space: no worker is acting there");
    } else {
      const Category category = category_of(building);
      const Phase phase = category == kStarterHouse ? Phase::kStarterHouses : Phase::kAction;
      require(state_.phase == phase && category != kSmallHouse &&
                  has_bit(state_.farm().buildings & ~u32{state_.houses}, building),
              "action.building: the player is not using it now");
    }
    const Action& action = c_.actions[state_.action];
    require((state_.parts & ~action.all_parts) == 0, "action.parts: the action has fewer");
    if (state_.left == 0) return;
    const Effect& effect = action.effects[state_.part];
    const bool repeats = effect.kind > Kind::kDikes && (effect.per != kOnce || effect.count > 1);
    require(has_bit(action.all_parts & ~state_.parts, state_.part) && repeats &&
                (effect.per != kOnce || state_.left < effect.count),
            "action.under_way: this part cannot be used that many more times");
    require(state_.tools_moved == 0 || effect.kind == Kind::kMaster,
            "action.tools_moved: only at a Master");
  }

  void check_debt() {
    const Debt& debt = state_.debt;
    const auto& stock = state_.farm().stock;
    const auto ways = static_cast<std::size_t>(kMaxWays - std::ranges::count(debt.ways, 0));
    bool can_pay = ways != 1 && are_distinguishable(c_, {debt.ways.data(), ways});
    for (const BundleId way : debt.ways) {
      const Bundle& bundle = c_.bundles[way];
      can_pay &= bundle.kinds < bit(kGoods) && covers(pooled(stock.data()).data(), bundle.pooled) &&
                 (debt.materials == 0 || (bundle.kinds & kMaterials) == 0);
    }
    require(can_pay, "debt.one_of: expected different ways that the player can pay");
    require(debt.wood <= std::min(stock[kWood], stock[kTimber]),
            "debt.wood: the player must have that much of both Wood and Timber");
    require(debt.clay <= std::min(stock[kClay], stock[kBrick]),
            "debt.clay: the player must have that much of both Clay and Bricks");
    require(debt.materials <= popcount(held(state_.farm(), kWood, 4) & ~u32{debt.materials_paid}) &&
                (debt.materials != 0 || debt.materials_paid == 0),
            "debt.different_materials: the player cannot pay them");
    require(debt.animals <= (state_.phase == Phase::kSustenanceDue ? state_.farm().animals() : 0),
            "debt.animals: only for Sustenance, and no more than the player has");
    require(((ways | debt.materials) == 0) || (debt.wood | debt.clay | debt.animals) == 0,
            "debt: these are never owed together");
  }

  const Components& c_;
  const State& state_;
  Problems& problems_;
};

}  // namespace

void Game::validate(const View& view, Problems& problems) const {
  const State& state = view.known;
  if (!check_ranges(c_, state, problems)) return;
  Checker checker(c_, state, problems);
  checker.check_pieces();
  checker.check_calendar();
  checker.check_steps();

  State fresh = initial();
  const u32 in_play = state.buildings_in_play();
  const u32 drawn = in_play & ~fresh.available;
  bool is_possible = (fresh.available & ~in_play) == 0;
  if (setup_ == Setup::kRandom) {
    is_possible &= (drawn & ~kDrawable) == 0;
    const int deck = state.phase == Phase::kSetup ? next_deck(c_, state) : std::ssize(kDrawn);
    for (int i = 0; i < std::ssize(kDrawn); ++i) {
      const int count = popcount(drawn & buildings_of(kDrawn[i]));
      is_possible &= i == deck || count == (i < deck ? c_.draws[i] : 0);
    }
  } else {
    is_possible &= drawn == 0;
  }
  problems.require(is_possible, "buildings: with those on the farms, they are not a setup that ",
                   "the `buildings` option allows");
  if (state.phase == Phase::kSetup) {
    fresh.available = state.available;
    problems.require(std::memcmp(&fresh, &state, sizeof state) == 0 && next_deck(c_, state) >= 0,
                     "phase: the setup has the starting farms and a building left to draw");
  }
  if (problems.empty()) checker.check_decision();
}

}  // namespace lowlands::arle
