// The evaluation: the forecast's water, the prospects, and what the network makes of them.
#include "lowlands/games/rising_tide/bot/evaluation.hpp"

#include "lowlands/games/rising_tide/bot/prospects.hpp"

namespace lowlands::rising_tide {
namespace {

constexpr float kDecided = 1e6F;

// A hash of all that a forecast reads and a move can change.
u64 board_key(const State& state) {
  struct Board {
    Water water;
    Population population;
    Basins low, stations, shielded, operated;
    std::array<u8, kMaxLocations> dikes;
    u16 sandbags;
  };
  const Board board{
      state.water,    state.population, state.low,   static_cast<Basins>(state.buildings[kStation]),
      state.shielded, state.operated,   state.dikes, state.sandbags};
  u64 key = 0;
  for (const u64 word : std::bit_cast<std::array<u64, sizeof(Board) / 8>>(board)) {
    key = std::rotl(key ^ word, 27) * kGoldenRatio;
  }
  return mix(key);
}

}  // namespace

Appraiser::Appraiser(const Components& c, const State& origin, const Network* network)
    : c_(c), forecast_(c, origin) {
  if (network == nullptr) return;
  learnt_ = std::make_unique<Learnt>(c, origin, *network);
}

const Forecast::Means& Appraiser::means_of(const State& state) {
  const u64 key = board_key(state);
  const auto check = static_cast<u32>(key >> 32) | 1;
  Remembered& slot = remembered_[key % remembered_.size()];
  if (slot.check != check) {
    if (slot.check == 0) {
      slot.place = means_.size();
      means_.emplace_back();
    }
    slot.check = check;
    means_[slot.place] = forecast_.run(state);
  }
  return means_[slot.place];
}

float Appraiser::value(const State& state) {
  if (state.phase == Phase::kOver) return state.ending == Ending::kWon ? kDecided : -kDecided;
  const Forecast::Means& means = means_of(state);
  if (!learnt_) return Prospects(c_, state).value() - water_cost(c_, means);
  Accumulator& units = learnt_->units;
  InputWriter out(learnt_->inputs, [&units](const Inputs& inputs) { units.update(inputs); });
  learnt_->describer.list(state, means, 0, out);
  const Baseline& baseline = learnt_->inputs.baseline;
  return worth::kLogOdds *
         (baseline.log_odds + units.output(baseline.stage, NetworkShape::kLogOdds));
}

}  // namespace lowlands::rising_tide
