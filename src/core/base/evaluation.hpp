// What a position is expected to come to, and how the network's outputs make that.
#pragma once

#include "lowlands/base/math.hpp"
#include "lowlands/base/network.hpp"

namespace lowlands {

inline constexpr int kMaxSeats = 8;
// Only the first `players()` entries mean anything.
using PerSeat = std::array<float, kMaxSeats>;

struct Evaluation {
  // The log-odds that stand for a game that is won.
  static constexpr float kCertain = 20;

  PerSeat returns{};
  PerSeat scores{};
  // Of a win, in a game without rivals. They still tell apart chances that round to 0 or 1.
  float log_odds = 0;

  void add(const Evaluation& other, float weight) {
    for (int seat = 0; seat < kMaxSeats; ++seat) {
      returns[seat] += weight * other.returns[seat];
      scores[seat] += weight * other.scores[seat];
    }
    log_odds += weight * other.log_odds;
  }
};

// Gathers the seats of one position. Rivals' chances are a softmax of their expected scores; a team
// or a lone seat has an output for its chance.
class Outlook {
 public:
  Outlook(const NetworkShape& shape, const float* weights, bool has_rivals)
      : sharpnesses_(weights + shape.sharpness(0)), has_rivals_(has_rivals) {}
  Outlook(const Network& network, bool has_rivals)
      : Outlook(network.shape(), network.weights().data(), has_rivals) {}

  // The accumulator has the seat's inputs, unless the seat is settled.
  void add(const Baseline& baseline, const Accumulator& seat) {
    float& score = sum_.scores[seats_++] = baseline.points;
    sum_.log_odds = baseline.log_odds;
    if (baseline.stage == Baseline::kSettled) return;
    stage_ = baseline.stage;
    const float more = kPointsPerOutput * seat.output(stage_, NetworkShape::kScore);
    score += more;
    if (has_rivals_) return;
    sum_.log_odds += seat.output(stage_, NetworkShape::kLogOdds);
    sum_.log_odds += baseline.log_odds_per_point * more;
  }

  // That of the last seat that is not settled. It gives the sharpness.
  int stage() const { return stage_; }

  Evaluation evaluation(int players) const {
    constexpr float kLeastSharpness = 0.01F;
    Evaluation result = sum_;
    if (has_rivals_) {
      result.returns = result.scores;
      softmax(std::span(result.returns).first(players),
              kPointsPerOutput / std::max(sharpnesses_[stage_], kLeastSharpness));
    } else {
      std::fill_n(result.returns.begin(), players, logistic(sum_.log_odds));
      std::fill_n(result.scores.begin(), players, sum_.scores[0]);
    }
    return result;
  }

 private:
  const float* sharpnesses_;
  bool has_rivals_;
  Evaluation sum_;
  int seats_ = 0;
  int stage_ = 0;
};

}  // namespace lowlands
