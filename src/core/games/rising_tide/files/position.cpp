// A position as a table, and back.
#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {
namespace {

template <int Most>
Value write_cubes(const Components& c, const Cubes<Most>& cubes) {
  Value table = Value::table();
  for (const int space : Bits(cubes.over[0])) table.set(c.names.spaces[space], cubes.at(space));
  return table;
}

Value write_pending(const Components& c, const Pending& pending) {
  const Catalogue& names = c.names;
  Value table = Value::table();
  if (pending.task != kNoTask) table.set("task", names.tasks[pending.task]);
  if (pending.left != 0) table.set("left", pending.left);
  if (pending.region != kNone) table.set("region", names.spaces[pending.region]);
  if (pending.location != kNone) table.set("location", names.locations[pending.location]);
  if (pending.targets.any()) table.set("targets", Value::list_of(names_in(c, pending.targets)));
  if (pending.seat != kNone) table.set("seat", pending.seat);
  if (pending.other_seat != kNone) table.set("other_seat", pending.other_seat);
  if (pending.card != kNone) table.set("card", names.cards[pending.card]);
  return table;
}

Value write_deck(const Components& c, const PlayerDeck& deck) {
  const Value revealed = name_list(deck.revealed, c.names.cards);
  Value piles = Value::list();
  for (int i = 0; i < kMaxStorms && deck.piles[i] > 0; ++i) {
    piles.push(Value::table({{"cards", deck.piles[i]}, {"storm", has_bit(deck.storms, i)}}));
  }
  return Value::table({{"revealed", revealed}, {"piles", piles}, {"events", deck.events}});
}

Value write_derived(const Components& c, const State& state, const std::string& asked) {
  const Catalogue& names = c.names;
  Value reach = Value::table();
  for (const int station : Bits(state.buildings[kStation])) {
    reach.set(names.spaces[station], name_list(pump_reach(state, station), names.spaces));
  }
  const Value supply = Value::table(
      {{"water_cubes", state.water_supply},
       {"population_cubes", c.population_cubes - state.population.total() - state.population_lost},
       {"dikes", state.dike_supply},
       {"ports", c.buildings[kPort] - popcount(state.buildings[kPort])},
       {"pumping_stations", c.buildings[kStation] - popcount(state.buildings[kStation])}});
  return Value::table({{"question", state.prompt >= Prompt::kAction ? Value(asked) : Value()},
                       {"sea_level", sea_level(c, state)},
                       {"seas", name_list(c.seas & ~state.low, names.spaces)},
                       {"supply", supply},
                       {"objectives_met", name_list(met_objectives(c, state), names.objectives)},
                       {"pump_reach", reach},
                       {"water_after_flow", write_cubes(c, flowed(state, state.water))},
                       {"unseen_region_cards", Value::list_of(names_in(c, state.deck.regions))},
                       {"unseen_events", name_list(state.deck.unseen_events, names.events)}});
}

// Reads cards, and notes any of which the position has more than the box.
class CardReader {
 public:
  CardReader(const Components& c, Cards regions, u16 events, std::string_view kind)
      : names_(c.names.cards), regions_(regions), events_(events), kind_(kind) {}

  // kNone for a card too many.
  int card(const Reader& name, bool may_be_storm = false) {
    const int found = name.choice_or(kNone, names_);
    if (found == kNone || (found == kStorm && may_be_storm)) return found;
    if (found < kFirstEvent && regions_.contains(found)) {
      regions_.remove(found);
    } else if (found >= kFirstEvent && has_bit(events_, found - kFirstEvent)) {
      events_ &= ~bit(found - kFirstEvent);
    } else {
      name.fail(cat("there is no further ", kind_, ' ', names_[found], " to lie here"));
      return kNone;
    }
    return found;
  }

  Cards pile(const Reader& list, u16* events = nullptr) {
    Cards cards;
    for (const Reader& name : list.list(0, 2 * kStorm)) {
      const int found = card(name);
      if (found < kFirstEvent) {
        cards.add(found);
      } else if (found != kNone && events != nullptr) {
        *events |= bit(found - kFirstEvent);
      }
    }
    return cards;
  }

  Cards rest() const { return regions_; }

 private:
  const Catalogue::List& names_;
  Cards regions_;
  u16 events_;
  std::string_view kind_;
};

Basins read_basins(const Components& c, const Reader& list) {
  const Spaces spaces = list.name_set(c.names.spaces);
  list.require((spaces & c.high) == 0, "expected only low regions");
  return spaces & ~c.high;
}

template <int Most>
void read_cubes(const Components& c, const Reader& table, Cubes<Most>& cubes) {
  for (const auto& [space, count] : table.entries(c.names.spaces)) {
    cubes.raise(bit(space), count.integer(0, has_bit(c.high, space) ? 0 : Most));
  }
}

void read_board(const Components& c, const Reader& position, State& state) {
  const Catalogue& names = c.names;
  read_cubes(c, position["water"], state.water);
  read_cubes(c, position.optional("population"), state.population);
  for (const auto& [location, count] : position["dikes"].entries(location_names(c))) {
    state.dikes[location] = count.byte(0, c.dikes);
  }
  state.buildings[kPort] = position.optional("ports").name_set(names.spaces);
  state.buildings[kStation] = position.optional("pumping_stations").name_set(names.spaces);
  state.built = position.optional("structures").name_set(names.structures);
  const Reader objectives = position.optional("objectives");
  state.objectives =
      objectives.present() ? objectives.name_set(names.objectives) : opening(c).objectives;
  state.population_lost = position.optional("population_lost").byte(0, c.population_cubes);
  state.sea_marker =
      position.optional("sea_level_space").byte(0, static_cast<int>(c.sea_levels.size()) - 1);
  derive(c, state);
}

// The piles as the setup stacked them, less the cards and Storms that have gone from the top.
void infer_piles(const Components& c, State& state) {
  PlayerDeck& deck = state.deck;
  const int storms = std::max(c.storms - state.sea_marker - state.storms - storms_left(deck), 0);
  const int stacked = c.region_cards.size() + c.events_dealt - c.players * c.hand_dealt;
  int cards = deck.regions.size() + deck.events;
  std::vector<int> piles;
  for (int pile = c.storms - 1; pile >= c.storms - storms; --pile) {
    const int share = std::min(pile_size(stacked, c.storms, pile), cards);
    piles.push_back(share + 1);
    cards -= share;
  }
  deck.storms = low_bits(storms);
  if (storms == c.storms) {
    piles.back() += cards;
  } else if (cards > 0) {
    piles.push_back(cards);
    deck.storms <<= 1;
  }
  std::ranges::reverse_copy(piles, deck.piles.begin());
}

void read_player_cards(const Components& c, const Reader& position, State& state) {
  CardReader cards(c, c.region_cards, c.all_events, "Player card");
  for (const auto& [seat, table] : numbered(position["seats"].list(c.players, c.players))) {
    state.roles[seat] = table.optional("role").choice_or(kNone, c.names.roles);
    state.pawns[seat] = table["pawn"].choice(c.names.spaces);
    state.hands[seat] = cards.pile(table.optional("hand"), &state.events[seat]);
  }
  state.discards = cards.pile(position.optional("player_discards"), &state.discarded_events);

  const Reader table = position.optional("player_deck");
  PlayerDeck& deck = state.deck;
  for (const Reader& name : table.optional("revealed").list(0, kMaxRevealed)) {
    const int card = cards.card(name, true);
    if (card != kNone) deck.revealed[deck.revealed_count++] = card;
  }
  find_unseen_cards(c, state);
  const int events_seen = popcount(c.all_events & ~u64{deck.unseen_events});
  deck.events =
      table.optional("events").integer_or(std::max(c.events_dealt - events_seen, 0), 0, kMaxEvents);

  const Reader piles = table.optional("piles");
  for (const auto& [index, pile] : numbered(piles.list(0, kMaxStorms))) {
    deck.piles[index] = pile["cards"].byte(1, 2 * kStorm);
    deck.storms |= u64{pile.optional("storm").boolean()} << index;
  }
  if (!piles.present() && state.phase != Phase::kSetup) infer_piles(c, state);
  deck.size = deck.revealed_count;
  for (const int size : deck.piles) deck.size += size;
}

void read_failure_cards(const Components& c, const Reader& position, State& state) {
  CardReader cards(c, c.failure_cards, 0, "Dike Failure card");
  state.failure_discards = cards.pile(position.optional("dike_failure_discards"));
  const Reader deck = position.optional("dike_failure_deck");
  for (const Reader& layer : deck.list(0, kMaxLayers)) {
    state.layers[state.layer_count++] = cards.pile(layer);
  }
  if (!deck.present() && !cards.rest().empty()) state.layers[state.layer_count++] = cards.rest();
  std::reverse(state.layers.begin(), state.layers.begin() + state.layer_count);
}

Pending read_pending(const Components& c, const Reader& table) {
  const Catalogue& names = c.names;
  Pending pending;
  pending.task = table.optional("task").choice(names.tasks);
  pending.left = table.optional("left").byte(0, kMaxCount);
  pending.region = table.optional("region").choice_or(kNone, names.spaces);
  pending.location = table.optional("location").choice_or(kNone, location_names(c));
  pending.targets = read_locations(table.optional("targets"), c);
  pending.seat = table.optional("seat").integer_or(kNone, 0, c.players - 1);
  pending.other_seat = table.optional("other_seat").integer_or(kNone, 0, c.players - 1);
  pending.card = table.optional("card").choice_or(kNone, names.cards);
  return pending;
}

void read_turn(const Components& c, const Reader& position, State& state) {
  state.phase = Phase(position.optional("step").choice_or(int(Phase::kActions), kPhaseNames));
  state.prompt = Prompt(position.optional("prompt").choice_or(int(Prompt::kAction), kPromptNames));
  const Reader ending = position.optional("ending");
  if (ending.present()) state.ending = static_cast<Ending>(1 + ending.choice(kEndingNames));
  state.turn = position.optional("active_seat").byte(0, c.players - 1);
  state.actor = position.optional("actor").integer_or(state.turn, 0, c.players - 1);
  const int fresh = state.phase == Phase::kActions ? c.actions : 0;
  state.actions = position.optional("actions_left").integer_or(fresh, 0, c.most_actions);
  state.draws = position.optional("draws_left").byte(0, c.cards_drawn);
  state.storms = position.optional("storms_pending").byte(0, c.cards_drawn);
  state.failures = position.optional("dike_failures_left").byte(0, kMaxSeaLevel);
  state.sandbags = static_cast<u8>(position.optional("sandbags").boolean());
  state.shielded = read_basins(c, position.optional("shielded"));
  state.operated = read_basins(c, position.optional("operated"));
  state.pending = read_pending(c, position.optional("pending"));
}

}  // namespace

void find_unseen_cards(const Components& c, State& state) {
  PlayerDeck& deck = state.deck;
  deck.regions = c.region_cards;
  deck.unseen_events = c.all_events;
  const auto see = [&deck](Cards cards, u16 events) {
    for (const int place : Bits(cards.bits)) deck.regions.remove(place / 2);
    deck.unseen_events &= ~events;
  };
  for (int seat = 0; seat < c.players; ++seat) see(state.hands[seat], state.events[seat]);
  see(state.discards, state.discarded_events);
  for (const int card : deck.revealed) {
    if (card < kFirstEvent) deck.regions.remove(card);
    if (card >= kFirstEvent && card < kStorm) see({}, bit(card - kFirstEvent));
  }
}

Value Game::write(const View& view) const {
  const State& state = view.known;
  const Catalogue& names = c_.names;
  const auto cards = [this](Cards regions, u16 events) {
    return Value::list_of(names_in(c_, regions, events));
  };
  Value seats = Value::list();
  for (int seat = 0; seat < c_.players; ++seat) {
    seats.push(Value::table({{"role", name_or_null(names.roles, state.roles[seat])},
                             {"pawn", names.spaces[state.pawns[seat]]},
                             {"hand", cards(state.hands[seat], state.events[seat])}}));
  }
  Value dikes = Value::table();
  state.diked.for_each([&](int at) { dikes.set(names.locations[at], state.dikes[at]); });
  Value layers = Value::list();
  for (int i = state.layer_count - 1; i >= 0; --i) layers.push(cards(state.layers[i], 0));

  Value table = Value::table();
  table.set("step", name_of(state.phase))
      .set("prompt", name_of(state.prompt))
      .set("ending", state.ending == Ending::kNotYet ? Value() : Value(name_of(state.ending)))
      .set("active_seat", state.turn)
      .set("actor", state.actor)
      .set("actions_left", state.actions)
      .set("draws_left", state.draws)
      .set("storms_pending", state.storms)
      .set("dike_failures_left", state.failures)
      .set("sandbags", state.sandbags != 0)
      .set("shielded", name_list(state.shielded, names.spaces))
      .set("operated", name_list(state.operated, names.spaces))
      .set("pending", write_pending(c_, state.pending))
      .set("seats", std::move(seats))
      .set("water", write_cubes(c_, state.water))
      .set("population", write_cubes(c_, state.population))
      .set("dikes", std::move(dikes))
      .set("ports", name_list(state.buildings[kPort], names.spaces))
      .set("pumping_stations", name_list(state.buildings[kStation], names.spaces))
      .set("structures", name_list(state.built, names.structures))
      .set("objectives", name_list(state.objectives, names.objectives))
      .set("population_lost", state.population_lost)
      .set("sea_level_space", state.sea_marker)
      .set("player_deck", write_deck(c_, state.deck))
      .set("player_discards", cards(state.discards, state.discarded_events))
      .set("dike_failure_deck", std::move(layers))
      .set("dike_failure_discards", cards(state.failure_discards, 0))
      .set("derived", write_derived(c_, state, question(state)));
  return table;
}

State Game::read(const Reader& position, int /*seat*/) const {
  State state;
  position.optional("derived");
  read_turn(c_, position, state);
  read_board(c_, position, state);
  read_player_cards(c_, position, state);
  read_failure_cards(c_, position, state);
  return state;
}

}  // namespace lowlands::rising_tide
