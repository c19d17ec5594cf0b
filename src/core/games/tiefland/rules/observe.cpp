// The observation. One function lists its sections, for both the layout and the bytes.
//
// There is room for four seats in every game, counted from the observer, so that one network can
// serve every number of players. An empty seat is all zeros.
#include "lowlands/games/tiefland/game.hpp"
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

// A section is `parts` runs of `size` bytes, each from 0 to `high`.
struct LayoutSink {
  void lanes(const char* name, int parts, int size, int high, auto&& /*make*/) {
    layout.push_back({name, parts * size, high});
  }
  void words(const char* name, int parts, int size, int high, auto&& make) {
    lanes(name, parts, size, high, make);
  }
  ObservationLayout layout;
};

// Whole vectors and words are stored, and what runs past a part is overwritten by the next. The
// last sections are single bytes, so nothing runs past the end.
struct ByteSink {
  // `make(part, first)` gives the sixteen bytes from `first`.
  [[gnu::always_inline]] void lanes(const char* /*name*/, int parts, int size, int, auto&& make) {
    for (int part = 0; part < parts; ++part, at += size) {
      for (int first = 0; first < size; first += kLanes) store_lanes(at + first, make(part, first));
    }
  }
  // `make(part)` gives up to four bytes.
  [[gnu::always_inline]] void words(const char* /*name*/, int parts, int size, int, auto&& make) {
    for (int part = 0; part < parts; ++part, at += size) {
      const auto word = static_cast<u32>(make(part));
      std::memcpy(at, &word, size == 1 ? 1 : sizeof word);
    }
  }
  u8* __restrict at;
};

class Observer {
 public:
  Observer(const Components& c, const View& view) : c_(c), state_(view.known), seat_(view.seat) {
    for (int i = 0; i < kMaxPlayers; ++i) {
      const int seat = seat_ + i - (seat_ + i >= c.players ? c.players : 0);
      seats_[i] = i < c.players ? seat : i;
    }
  }

  [[gnu::always_inline]] void describe(auto& sink) const {
    boards(sink);
    players(sink);
    table(sink);
    turn(sink);
  }

 private:
  const Farm& farm(int i) const { return state_.farms[seats_[i]]; }
  int relative(int seat) const { return seat - seat_ + (seat < seat_ ? c_.players : 0); }
  // kNone becomes 0, and the rest count from 1.
  static u8 from_one(u8 index) { return index + 1; }

  [[gnu::always_inline]] void boards(auto& sink) const {
    sink.lanes("fences", kMaxPlayers, kGaps, 1,
               [&](int i, int first) { return -lane_bits(farm(i).fences >> first); });
    sink.lanes("placed_fences", 1, kGaps, 1,
               [&](int, int first) { return -lane_bits(state_.placed >> first); });
    sink.lanes("spaces", kMaxPlayers, kSpaces, 4, [&](int i, int first) {
      const Lanes tiles = lane_bits(farm(i).tiled >> first) + lane_bits(farm(i).buildings >> first);
      return -(lane_bits(farm(i).enclosed >> first) + tiles + tiles);
    });
    sink.lanes("tile_owners", 1, kMaxTiles, 1 + kMaxPlayers, [&](int, int first) {
      const Lanes places = load_lanes(&state_.tiles[first]);
      const Lanes owner = (places >> 5 & 7) - every_lane(1 + seat_);
      const Lanes turned = owner + ((owner < 0) & every_lane(c_.players));
      return (places & -32) == 0 ? places : turned + 2;
    });
    sink.lanes("tile_spaces", 1, kMaxTiles, kSpaces, [&](int, int first) {
      const Lanes places = load_lanes(&state_.tiles[first]);
      return ((places & 31) + 1) & ((places & -32) != 0);
    });
    sink.lanes("placed_farmers", kMaxPlayers, kFarmers * kActions, 1,
               [&](int i, int) { return -lane_bits(farm(i).placed_farmers); });
    sink.lanes("flood_cards", 1, 2 * kFloodCardsPerBack, 1,
               [&](int, int) { return -lane_bits(state_.flood_deck); });
  }

  [[gnu::always_inline]] void players(auto& sink) const {
    const auto each = [&](const char* name, int size, int high, auto&& make) {
      sink.words(name, kMaxPlayers, size, high, make);
    };
    const int cards = c_.cards.total();
    each("free_farmers", kFarmers, 1, [&](int i) { return spread_three(farm(i).free_farmers); });
    each("laborers", kLaborers, kActions,
         [&](int i) { return farm(i).laborers >> 4 | (farm(i).laborers & 15) << 8; });
    each("known_cards", kResources, cards, [&](int i) { return farm(i).known.bytes; });
    each("hand_sizes", 1, cards, [&](int i) { return farm(i).hand.total(); });
    each("sheep", 1, c_.max_sheep, [&](int i) { return farm(i).sheep; });
    each("capacities", 1, c_.max_capacity, [&](int i) { return farm(i).capacity; });
    each("coins", 1, kMaxCount,
         [&](int i) { return std::clamp<int>(farm(i).coins, 0, kMaxCount); });
    each("farmer_tokens", 1, kMaxCount, [&](int i) { return farm(i).farmer_tokens; });
    each("farmyards", 1, kMaxFarmyards,
         [&](int i) { return i < c_.players ? from_one(farm(i).farmyard) : 0; });
    each("dike_steps", 1, kMaxCount, [&](int i) { return state_.steps[seats_[i]]; });
    each("marker_heights", 1, kMaxPlayers - 1, [&](int i) { return state_.heights[seats_[i]]; });
    each("breaches", 1, kMaxCount, [&](int i) { return state_.breaches[seats_[i]]; });
  }

  [[gnu::always_inline]] static void put(auto& sink, const char* name, int size, int high,
                                         u32 word) {
    sink.words(name, 1, size, high, [word](int) { return word; });
  }

  [[gnu::always_inline]] void table(auto& sink) const {
    const int cards = c_.cards.total();
    put(sink, "hand", kResources, cards, farm(0).hand.bytes);
    put(sink, "display", kResources, c_.display_size, state_.display.bytes);
    put(sink, "discard", kResources, cards, state_.discard.bytes);
    put(sink, "deck_size", 1, cards, state_.deck.total());
    put(sink, "market", kMarketRows, kMarketSpaces, std::bit_cast<u32>(state_.market));
    put(sink, "sea", kSeaSpaces, 2,
        spread_three(low_bits(state_.sea)) + spread_three(state_.sea_backs));
    put(sink, "flood", 1, kStages * kSeaSpaces * kMaxFloodValue, state_.flood);
    put(sink, "dike_width", 1, c_.dike_width[c_.segments], c_.dike_width[state_.segments]);
    put(sink, "yard", 1, c_.yard_size, state_.yard);
    put(sink, "yard_resources", kResources, 1, spread_three(yard_resources(state_)));
    put(sink, "value_marker", 1, kMaxValues - 1, state_.value);
    sink.words("progress_tokens", kMaxProgressTokens, 1, kMaxProgressTokens,
               [&](int space) { return from_one(state_.progress_tokens[space]); });
  }

  [[gnu::always_inline]] void turn(auto& sink) const {
    put(sink, "cost", kResources, kMaxCost, state_.pending.bytes);
    put(sink, "half_paid", kResources, 1, spread_three(state_.half_paid));
    put(sink, "round", 1, kRounds, state_.round + 1);
    put(sink, "first_player", 1, kMaxPlayers - 1, relative(state_.first));
    put(sink, "turn", 1, kMaxPlayers - 1, relative(state_.turn));
    put(sink, "actor", 1, kMaxPlayers - 1, relative(state_.actor));
    put(sink, "helper", 1, kMaxPlayers, state_.helper == kNone ? 0 : 1 + relative(state_.helper));
    put(sink, "step", 1, kSteps - 1, static_cast<u32>(state_.step));
    put(sink, "points", 1, kMaxPerk, state_.points);
    put(sink, "count", 1, 2 * kMaxPerk, state_.count);
    put(sink, "tile", 1, kMaxTiles, from_one(state_.tile));
    put(sink, "laborer_icons", 1, c_.fence_laborers.back() + kMaxBuildings, state_.laborer_icons);
    put(sink, "token_step", 1, kMaxCount, state_.token_steps);
    put(sink, "effects", 1, 5, popcount(state_.effects));
    put(sink, "contributed", 1, kMaxPoints, state_.contributed);
  }

  const Components& c_;
  const State& state_;
  int seat_;
  std::array<int, kMaxPlayers> seats_;
};

}  // namespace

ObservationLayout Game::observation_layout() const {
  LayoutSink sink;
  const View seen = view(initial_, 0);
  Observer(c_, seen).describe(sink);
  return sink.layout;
}

void Game::observe(const View& view, u8* bytes) const {
  ByteSink sink{bytes};
  Observer(c_, view).describe(sink);
}

}  // namespace lowlands::tiefland
