// A position from a table. What is left out is as at the start of a game, or follows from the rest.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

Gaps read_gaps(const Reader& list) {
  Gaps gaps = 0;
  for (const Reader& item : list.list(0, kGaps)) {
    const int gap = find_gap(item.text());
    if (!item.require(gap >= 0, "expected a space and a side, such as 'c2 north'")) continue;
    item.require(!has_bit(gaps, gap), "this gap is listed twice");
    gaps |= bit(gap);
  }
  return gaps;
}

// Takes the farmers of a list from the free ones.
u32 take_farmers(const Components& c, const Reader& list, Farm& farm) {
  u32 farmers = 0;
  for (const Reader& item : list.list(0, kFarmers)) {
    const auto farmer =
        std::ranges::find(c.farmers, item.integer(1, kMaxPoints)) - c.farmers.begin();
    if (!item.require(has_bit(farm.free_farmers, farmer), "no such farmer is left")) continue;
    farm.free_farmers ^= bit(farmer);
    farmers |= bit(farmer);
  }
  return farmers;
}

void read_workers(const Components& c, const Reader& table, Farm& farm) {
  for (const auto& [action, list] : table.optional("placed_farmers").entries(kActionNames)) {
    farm.placed_farmers |= take_farmers(c, list, farm) << (kFarmers * action);
  }
  take_farmers(c, table.optional("passed_farmers"), farm);
  farm.farmer_tokens = table.optional("farmer_tokens").byte();
  const Reader laborers = table.optional("laborers");
  if (!laborers.present()) return;
  std::array<int, kLaborers> places{};
  for (const auto& [laborer, action] : numbered(laborers.list(1, kLaborers))) {
    places[laborer] = action.choice(kActionNames) + 1;
  }
  farm.laborers = std::max(places[0], places[1]) << 4 | std::min(places[0], places[1]);
}

// False if the tile is unknown or already lies elsewhere.
bool put_tile(const Components& c, const Reader& name, State& state, u8 place) {
  const u8 tile = name.choice_or(kNone, c.tile_names);
  if (tile == kNone) return false;
  if (!name.require(state.tiles[tile] == kInStack, "the tile ", c.tile_names[tile],
                    " is in two places")) {
    return false;
  }
  state.tiles[tile] = place;
  return true;
}

Cards read_hand(const Reader& hand, bool visible) {
  if (visible) return read_cards(hand, kMaxCards);
  if (hand.kind() != Value::Kind::kTable) return Cards::face_down(hand.integer(0, kMaxCards));
  hand.fail("a view holds only the number of an opponent's cards");
  return {};
}

void read_farm(const Components& c, const Reader& table, View& view, int seat) {
  State& state = view.known;
  Farm& farm = state.farms[seat];
  farm.farmyard = table.optional("farmyard").choice_or(kNone, c.farmyard_names);
  if (farm.farmyard != kNone) farm.fences = c.farmyard_fences[farm.farmyard];
  if (table.optional("fences").present()) farm.fences = read_gaps(table["fences"]);
  for (const auto& [space, name] : table.optional("tiles").entries(kSpaceNames)) {
    if (!put_tile(c, name, state, tile_place(seat, space))) continue;
    farm.tiled |= bit(space);
    if (c.tiles[name.choice(c.tile_names)].is_building()) farm.buildings |= bit(space);
  }
  farm.sheep = table.optional("sheep").integer_or(farm.sheep, 0, kMaxCount);
  farm.coins = table.optional("coins").integer_or(farm.coins, -kMaxCoins, kMaxCoins);
  farm.hand = read_hand(table["hand"], sees_hand(view, seat));
  farm.known = read_cards(table.optional("known_cards"), kMaxCards);
  const Reader surge = table.optional("surge_vp");
  const int vp = surge.integer_or(0, -kMaxCoins, kMaxCoins);
  if (state.prompt == Prompt::kOver) farm.surge_vp = static_cast<i16>(vp);
  surge.require(vp == 0 || state.prompt == Prompt::kOver, "the storm surge has not come yet");
  read_workers(c, table, farm);
  state.steps[seat] = table.optional("dike_steps").byte();
  state.breaches[seat] = table.optional("breaches").byte();
  derive(c, state, seat);
}

// Calls `visit` with each entry of a list of effects, its tile, and its index on that.
void for_each_effect(const Components& c, const Reader& list, int most, auto&& visit) {
  for (const Reader& item : list.list(0, most)) {
    const u8 tile = item["tile"].choice_or(kNone, c.tile_names);
    const int index = item["effect"].integer(1, kMaxEffects) - 1;
    if (item.require(tile != kNone, "expected a tile and one of its effects")) {
      visit(item, tile, index);
    }
  }
}

void read_waiting_gains(const Components& c, const Reader& turn, State& state) {
  const Reader occasion = turn.optional("occasion");
  if (occasion.present()) {
    state.occasion = static_cast<Occasion>(static_cast<int>(Occasion::kUpkeep) +
                                           occasion.choice(kOccasionNames));
  }
  Gains gains = 0;
  for_each_effect(
      c, turn.optional("waiting"), kMaxGains, [&](const Reader& item, u8 tile, int index) {
        int gain = 0;
        while (gain < c.gain_count && (c.gains[gain].tile != tile || c.gains[gain].index != index))
          ++gain;
        if (item.require(gain < c.gain_count, "that is no gain that can wait")) gains |= bit(gain);
      });
  set_waiting(c, state, gains);
}

void read_pending_effects(const Components& c, const Reader& turn, State& state) {
  for_each_effect(c, turn.optional("effects"), 2 * kMaxEffects,
                  [&](const Reader& item, u8 tile, int index) {
                    const bool is_building = c.tiles[tile].is_building();
                    u8& slot = is_building ? state.building : state.feature;
                    item.require(slot == kNone || slot == tile,
                                 "only one building and one feature can be waiting");
                    slot = tile;
                    state.effects |= effect_bit(is_building, index);
                  });
  if (turn.optional("dike_after_building").boolean()) state.effects |= kContributionOffered;
}

void read_turn(const Components& c, const Reader& turn, State& state) {
  const int last_seat = c.players - 1;
  state.turn = turn.optional("seat").integer_or(state.first, 0, last_seat);
  state.prompt = static_cast<Prompt>(turn.optional("step").choice(kPromptNames));
  state.actor = turn.optional("actor").integer_or(state.turn, 0, last_seat);
  state.points = turn.optional("points").byte();
  if (state.prompt == Prompt::kNewTile || state.prompt == Prompt::kStartingTile) {
    state.stack() = turn["stack"].choice(kStackNames);
    turn.optional("count").integer(0, 0);
  } else {
    state.count = turn.optional("count").byte();
    turn.optional("stack").fail("no tile is being drawn");
  }
  state.tile = turn.optional("tile").choice_or(kNone, c.tile_names);
  const bool at_market = state.prompt == Prompt::kMarketCard;
  state.pending = read_cards(turn.optional(at_market ? "market_cards" : "cost"), kMaxCost);
  read_cards(turn.optional(at_market ? "cost" : "market_cards"), 0);
  state.placed = read_gaps(turn.optional("placed_fences"));
  state.half_paid = turn.optional("half_paid").name_set(kResourceNames);
  state.laborer_icons = turn.optional("laborer_icons").byte();
  state.token_steps = turn.optional("token_step").byte();
  read_pending_effects(c, turn, state);
  read_waiting_gains(c, turn, state);
  state.contributed = turn.optional("contributed").byte(0, kMaxPoints);
  state.helper = turn.optional("helper").integer_or(kNone, 0, last_seat);
}

// Without an order, the lower seat's marker lies on top.
void read_order(const Components& c, const Reader& list, State& state) {
  state.heights = {};
  std::vector<int> order = dike_order(c, state);
  if (list.present()) {
    order.clear();
    for (const Reader& item :
         list.list(state.prompt == Prompt::kMarker ? 1 : c.players, c.players)) {
      const int seat = item.integer(0, c.players - 1);
      item.require(std::ranges::count(order, seat) == 0, "this seat is listed twice");
      item.require(order.empty() || state.steps[seat] <= state.steps[order.back()],
                   "the marker with the most steps comes first");
      order.push_back(seat);
    }
  }
  u64 below = low_bits(c.players);
  for (const int seat : order) {
    below &= ~bit(seat);
    for (const int other : Bits(below))
      state.heights[seat] += state.steps[other] == state.steps[seat];
  }
}

void read_dike_table(const Components& c, const Reader& dike, State& state) {
  state.segments = dike.optional("segments").byte(0, c.segments);
  state.yard = dike.optional("yard").byte(0, c.yard_size - 1);
  state.yard_resource = dike.optional("yard_resource").choice_or(kNone, kResourceNames);
  read_order(c, dike.optional("order"), state);
  for (const auto& [space, name] : numbered(dike["progress_tokens"].list(0, c.progress_tokens))) {
    state.progress_tokens[space] = name.choice(c.token_names);
  }
  for (const Reader& stage : dike.optional("held").list(0, kStages)) {
    state.held |= bit(stage.integer(1, kStages) - 1);
  }
}

void read_flood_table(const Components& c, const Reader& flood, State& state) {
  for (const Reader& card : flood["revealed"].list(0, kStages * kSeaSpaces)) {
    const int value = card.integer(1, kMaxFloodValue);
    const u32 alike = state.flood_deck & c.flood_cards_of_value[value];
    if (!card.require(alike != 0, "the flood deck has no further ", value)) continue;
    state.flood_deck ^= bit(highest_bit(alike));
    state.flood += value;
  }
  int backs = 0;
  for (const Reader& back : flood["sea"].list(0, kSeaSpaces))
    backs |= back.choice(kBackNames) << state.sea++;
  const Reader top = flood.optional("top");
  top.require(c.shows_top_flood_card, "version 1 of the rules does not show it");
  state.set_flood_backs(backs, top.choice_or(kUnseenBack, kBackNames));
}

// The deck holds whatever is nowhere else.
Cards rest_of_the_cards(const Components& c, const View& view) {
  const State& state = view.known;
  Cards deck = c.cards;
  int size = deck.total();
  const auto remove = [&](Cards pile) {
    deck = deck.without(pile);
    size -= pile.total();
  };
  remove(state.discard);
  remove(state.display);
  if (state.prompt == Prompt::kMarketCard) remove(state.pending);
  for (const Farm& farm : state.farms) remove(farm.hand);
  return view.seat == kAllSeeing ? deck : Cards::face_down(std::max(size, 0));
}

}  // namespace

State Game::read(const Reader& reader, int seat) const {
  View view{initial_, seat};
  State& state = view.known;
  state.round = reader.optional("round").integer(1, kRounds) - 1;
  state.first = reader.optional("first_player").integer(0, c_.players - 1);
  read_turn(c_, reader.optional("turn"), state);
  for (const auto& [owner, farm] : numbered(reader["farms"].list(c_.players, c_.players))) {
    read_farm(c_, farm, view, owner);
  }
  read_dike_table(c_, reader["dike"], state);
  read_flood_table(c_, reader["flood"], state);
  state.value = reader.optional("value_marker").integer_or(state.value, 0, c_.values - 1);
  const Reader market = reader.optional("market");
  for (const auto& [row, sheep] : numbered(market.list(c_.market_rows, c_.market_rows))) {
    state.market[row] = sheep.integer_or(state.market[row], 0, c_.market_spaces[row]);
  }
  for (const Reader& name : reader["face_up_tiles"].list(0, kMaxTiles)) {
    put_tile(c_, name, state, kFaceUp);
  }
  state.display = read_cards(reader["display"], c_.display_size);
  state.discard = read_cards(reader.optional("discard"), kMaxCards);
  state.deck = rest_of_the_cards(c_, view);
  // Written for the reader's convenience, and worked out afresh here.
  reader.optional("derived");

  Problems problems;
  check_position(*this, view, problems);
  if (problems.empty() && sees_hand(view, state.actor)) {
    state.options = list_options(c_, state);
  }
  return state;
}

}  // namespace lowlands::tiefland
