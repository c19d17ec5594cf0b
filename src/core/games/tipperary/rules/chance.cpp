// The bag, the hometowns and their sides, the wheel and the bonus pile.
#include "lowlands/games/tipperary/rules/rules.hpp"

namespace lowlands::tipperary {
namespace {

enum Stream : u8 { kBagStream, kSideStream, kWheelStream, kBonusStream, kHometownStream };

void refill(State& state, int tile) {
  state.take_from_bag(tile);
  add_tile(state.areas[state.area_to_refill()], tile);
  if (state.area_to_refill() < kAreas) return;
  state.prompt = state.round == 1 ? Prompt::kHometown : Prompt::kSpin;
}

}  // namespace

void odds(const Components& c, const State& state, Odds& odds) {
  switch (state.prompt) {
    case Prompt::kRefill:
      odds.stream = kBagStream;
      for (int word = 0; word < std::ssize(state.bag); ++word) {
        for (const int index : Bits(state.bag[word])) {
          odds.add(move_of(Verb::kDrawTile, 64 * word + index), 1);
        }
      }
      break;
    case Prompt::kHometown:
      if (hometown_of(c, state, state.turn) == kNone) {
        odds.stream = kHometownStream;
        for (int town = 0; town < kHometowns; ++town) {
          const bool is_left = std::ranges::count(state.dealt_hometowns, town + 1) == 0;
          odds.add(move_of(Verb::kDealHometown, town), is_left);
        }
      } else {
        odds.stream = kSideStream;
        for (int side = 0; side < 2; ++side) odds.add(move_of(Verb::kSide, side), 1);
      }
      break;
    case Prompt::kSpin:
      odds.stream = kWheelStream;
      for (int stop = 0; stop < kAreas; ++stop) odds.add(move_of(Verb::kWheel, stop), 1);
      break;
    default:
      odds.stream = kBonusStream;
      for (int kind = 0; kind < kMaxBonusKinds; ++kind) {
        odds.add(move_of(Verb::kDrawBonusTile, kind), state.bonus_pile[kind]);
      }
  }
}

void resolve(const Components& c, State& state, Move outcome) {
  const auto [verb, subject] = kMeanings<Verb>[outcome];
  switch (verb) {
    case Verb::kDrawTile: return refill(state, subject);
    case Verb::kDealHometown: state.dealt_hometowns[state.turn] = subject + 1; return;
    case Verb::kSide: return lay_hometown(c, state, subject);
    case Verb::kWheel:
      state.wheel = subject;
      state.prompt = Prompt::kTile;
      return;
    default:
      state.bonus_tile = subject;
      --state.bonus_pile[subject];
      --state.bonus_tiles_owed;
      state.prompt = Prompt::kBonusTile;
  }
}

void deal(const Components& c, State& state, Generator& generator) {
  while (state.prompt == Prompt::kRefill) {
    const auto rank = static_cast<int>(generator.draw(kBagStream, state.bag_size()));
    const int in_first = popcount(state.bag[0]);
    refill(state, rank < in_first ? nth_bit(state.bag[0], rank)
                                  : 64 + nth_bit(state.bag[1], rank - in_first));
  }
  while (state.prompt < Prompt::kTile) {
    Odds chances;
    odds(c, state, chances);
    resolve(c, state, chances.draw(generator));
  }
}

}  // namespace lowlands::tipperary
