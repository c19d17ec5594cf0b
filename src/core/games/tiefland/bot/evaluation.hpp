// The bots' judgement of a position: each seat's expected score, as a weighted sum of inputs.
#pragma once

#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {

// What the evaluation reads of one seat. One list gives both the inputs and their weights.
enum Input : u8 {
#define INPUT(name, ...) name,
#include "lowlands/games/tiefland/bot/weights.inc"
#undef INPUT
  kInputs,
};
using Inputs = std::array<float, kInputs>;

// It holds between two turns.
PerSeat expected_scores(const Components& c, const State& state);

// The flock after one breeding.
constexpr int bred(int sheep, int capacity) { return std::min(sheep + sheep / 2, capacity); }

}  // namespace lowlands::tiefland
