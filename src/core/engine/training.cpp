#include "lowlands/engine/training.hpp"

#include <algorithm>
#include <cmath>

#include "lowlands/engine/position.hpp"

namespace lowlands {
namespace {

// A step's games are summed in this many parts, whatever the number of threads.
constexpr int kParts = 4;
// What all rivals gain alike changes no choice, so that share of their errors is ignored.
constexpr float kIgnoredCommonError = 0.75F;
constexpr float kLargestError = 3;
constexpr float kWeightOfWinError = 0.5F;

void add_scaled(float* __restrict sums, const float* __restrict values, float scale, int count) {
  for (int i = 0; i < count; ++i) sums[i] += scale * values[i];
}

// The gradient of the loss over whole games.
class Gradient final : public InputObserver {
 public:
  Gradient(const NetworkShape& shape, const float* weights)
      : shape_(shape), weights_(weights), sums_(shape.size()) {}

  void add_game(const TrainingDeals& deals, u64 number, std::span<const Move> moves, float decay) {
    const Engine& engine = deals.engine(number);
    players_ = engine.facts().players;
    sides_ = engine.facts().traits.is_cooperative ? 1 : players_;
    accumulators_.clear();
    for (int side = 0; side < sides_; ++side) accumulators_.emplace_back(shape_, weights_);
    positions_.clear();
    seats_.clear();
    changes_.clear();
    units_.clear();
    RowBuffer row = deals.start(number);
    engine.replay_inputs(row[0], moves, *this);
    go_back({engine.returns(row[0]), engine.scores(row[0])}, decay);
  }

  float* sums() { return sums_.data(); }
  i64 samples = 0;
  double squared_error = 0;

 private:
  struct Position {
    Evaluation expected;
    int stage;
    // What follows says nothing of its worth.
    bool is_followed_by_exploring = false;
  };
  struct Seat {
    int stage;
    std::size_t first_change;
  };

  void see(const Inputs& inputs) override {
    const auto side = static_cast<int>(seats_.size() % sides_);
    if (side == 0) outlook_ = Outlook(shape_, weights_, sides_ > 1);
    Accumulator& accumulator = accumulators_[side];
    seats_.push_back({inputs.baseline.stage, changes_.size()});
    const std::span<const InputChange> changes = accumulator.update(inputs);
    changes_.insert(changes_.end(), changes.begin(), changes.end());
    units_.insert(units_.end(), accumulator.units(), accumulator.units() + shape_.units);
    outlook_.add(inputs.baseline, accumulator);
    if (side + 1 == sides_) positions_.push_back({outlook_.evaluation(players_), outlook_.stage()});
  }
  void explore() override {
    if (!positions_.empty()) positions_.back().is_followed_by_exploring = true;
  }

  // From the end of the game to its start, with each position's lambda-return as its target.
  //
  // An input's weights owe the units' errors in all positions for which it has its value. So each
  // change of the input is charged with the sum of the errors from there on.
  void go_back(Evaluation target, float decay) {
    std::vector<float> later_errors(static_cast<std::size_t>(sides_) * shape_.units);
    while (!positions_.empty()) {
      const Position& position = positions_.back();
      if (position.is_followed_by_exploring) target = position.expected;
      Evaluation error = position.expected;
      error.add(target, -1);
      float common = 0;
      for (int side = 0; side < sides_ && sides_ > 1; ++side) {
        common += kIgnoredCommonError * error.scores[side] / static_cast<float>(sides_);
        sums()[shape_.sharpness(position.stage)] +=
            error.returns[side] * position.expected.scores[side] / kPointsPerOutput;
      }
      for (int side = sides_ - 1; side >= 0; --side) {
        const float points = (error.scores[side] - common) / kPointsPerOutput;
        charge_last_seat(std::clamp(points, -kLargestError, kLargestError),
                         kWeightOfWinError * error.returns[side],
                         &later_errors[static_cast<std::size_t>(side) * shape_.units]);
        squared_error += error.returns[side] * error.returns[side];
      }
      target.add(error, 1 - decay);
      positions_.pop_back();
    }
    for (std::size_t first = 0; first < later_errors.size(); first += shape_.units) {
      add_scaled(sums() + shape_.input_row(shape_.inputs), &later_errors[first], 1, shape_.units);
    }
  }

  void charge_last_seat(float score_error, float win_error, float* later_errors) {
    const Seat seat = seats_.back();
    if (seat.stage != Baseline::kSettled) {
      charge_output(shape_.output_row(seat.stage, NetworkShape::kScore), score_error, later_errors);
      if (sides_ == 1) {
        charge_output(shape_.output_row(seat.stage, NetworkShape::kLogOdds), win_error,
                      later_errors);
      }
    }
    for (const auto [input, amount] : std::span(changes_).subspan(seat.first_change)) {
      add_scaled(sums() + shape_.input_row(input), later_errors, amount, shape_.units);
    }
    ++samples;
    changes_.resize(seat.first_change);
    units_.resize(units_.size() - shape_.units);
    seats_.pop_back();
  }

  void charge_output(int row, float error, float* __restrict unit_errors) {
    const int count = shape_.units;
    const float* __restrict units = &units_[units_.size() - count];
    const float* __restrict weights = weights_ + row;
    float* __restrict own = sums() + row;
    for (int unit = 0; unit < count; ++unit) {
      const float slope = units[unit] > 0 ? error : 0;
      own[unit] += slope * units[unit];
      unit_errors[unit] += slope * weights[unit];
    }
    own[count] += error;
  }

  NetworkShape shape_;
  const float* weights_;
  Floats sums_;
  int players_ = 0;
  int sides_ = 0;
  std::vector<Accumulator> accumulators_;
  Outlook outlook_{shape_, weights_, false};
  // The game so far. Each position has a seat for each side, and each seat its changes and units.
  std::vector<Position> positions_;
  std::vector<Seat> seats_;
  std::vector<InputChange> changes_;
  std::vector<float> units_;
};

// Adam moves every weight about as fast, so one that meets large values must be slowed.
std::vector<float> paces_of(const InputLayout& layout, const NetworkShape& shape) {
  constexpr float kPaceOfOutputBias = 10;
  std::vector<float> paces;
  for (const Section& section : layout.sections) {
    paces.resize(paces.size() + static_cast<std::size_t>(section.size) * shape.units,
                 input_scale(section));
  }
  paces.resize(shape.sharpness(0), 1);
  for (int bias = shape.output_row(0, NetworkShape::kScore) + shape.units;
       bias < shape.sharpness(0); bias += shape.units + 1) {
    paces[bias] = kPaceOfOutputBias;
  }
  paces.resize(shape.size(), kPaceOfOutputBias);
  return paces;
}

// Kingma and Ba, 2015. A rate that rises over the first steps stands in for their bias correction.
void take_adam_step(float* __restrict weights, float* __restrict means, float* __restrict squares,
                    const float* __restrict sums, std::span<const float> paces, float scale,
                    float rate) {
  // It keeps the moments of an unused weight from decaying into slow, subnormal numbers.
  constexpr float kFloor = 1e-15F;
  for (std::size_t i = 0; i < paces.size(); ++i) {
    const float gradient = scale * sums[i] + kFloor;
    means[i] += 0.1F * (gradient - means[i]);
    squares[i] += 0.002F * (gradient * gradient - squares[i]);
    weights[i] -= rate * paces[i] * means[i] / (square_root(squares[i]) + 1e-6F);
  }
}

void require_games(const Lesson& lesson) {
  const std::span<const i64> offsets = lesson.offsets;
  if (offsets.size() < 2 || offsets.front() < 0 || offsets.back() > std::ssize(lesson.moves) ||
      !std::ranges::is_sorted(offsets)) {
    throw Error("the games to learn from are damaged");
  }
}

}  // namespace

TrainingDeals::TrainingDeals(std::vector<Game> games, u64 seed)
    : games_(std::move(games)), seed_(stream_key(seed, 0, Purpose::kTraining)) {
  if (games_.empty()) throw Error("give a game to train on");
  layout_ = games_[0].engine().input_layout();
  for (const Game& game : games_) {
    if (game.name() == layout_.game) continue;
    throw Error(cat("one network cannot learn both ", layout_.game, " and ", game.name()));
  }
}

RowBuffer TrainingDeals::start(u64 number) const {
  RowBuffer row(engine(number).facts().row_size);
  start_game(engine(number), row[0], seed_, number, Chance::kSampled);
  return row;
}

SelfPlayGames self_play(const TrainingDeals& deals, const Network& network, u64 first, i64 count,
                        int threads, Stop& stop) {
  network.require_fit(deals.layout());
  std::vector<SelfPlayGames> each(count);
  parallel_for(count, 1, threads, stop, [&](i64 at, i64 /*end*/) {
    const Engine& engine = deals.engine(first + at);
    RowBuffer row = deals.start(first + at);
    const u64 key = stream_key(deals.seed(), first + at, Purpose::kBot);
    each[at].moves = engine.self_play(row[0], network, key, stop);
    const int players = engine.facts().players;
    for (int seat = 0; seat < players; ++seat) {
      each[at].score += double{engine.scores(row[0])[seat]} / players;
    }
  });
  SelfPlayGames all;
  for (const SelfPlayGames& game : each) {
    all.moves.insert(all.moves.end(), game.moves.begin(), game.moves.end());
    all.offsets.push_back(std::ssize(all.moves));
    all.score += game.score;
  }
  return all;
}

double learn(const TrainingDeals& deals, const Network& like, const Lesson& lesson,
             std::span<float> learner, int threads, Stop& stop) {
  constexpr float kWarmingSteps = 500;
  like.require_fit(deals.layout());
  require_games(lesson);
  const NetworkShape& shape = like.shape();
  const int size = shape.size();
  if (std::ssize(learner) != i64{3} * size) throw Error("the learner does not fit the network");
  const std::vector<float> paces = paces_of(deals.layout(), shape);
  // An interrupted call changes nothing.
  Floats weights(3 * size);
  std::ranges::copy(learner, weights.data());
  std::vector<Gradient> parts(kParts, Gradient(shape, weights.data()));

  double squared_error = 0;
  i64 all_samples = 0;
  for (i64 step = lesson.steps_before; step < lesson.steps_before + lesson.steps; ++step) {
    parallel_for(kParts, 1, threads, stop, [&](i64 part, i64 /*end*/) {
      std::fill_n(parts[part].sums(), size, 0);
      Rng rng(stream_key(deals.seed(), step * kParts + part, Purpose::kTraining));
      for (int game = 0; game < kGamesPerStep / kParts; ++game) {
        const int at = rng.below(static_cast<int>(lesson.offsets.size()) - 1);
        const i64 begin = lesson.offsets[at];
        parts[part].add_game(deals, lesson.first + at,
                             lesson.moves.subspan(begin, lesson.offsets[at + 1] - begin),
                             lesson.trace_decay);
      }
    });
    i64 samples = 0;
    for (Gradient& part : parts) {
      if (&part != parts.data()) add_scaled(parts[0].sums(), part.sums(), 1, size);
      samples += std::exchange(part.samples, 0);
      squared_error += std::exchange(part.squared_error, 0);
    }
    all_samples += samples;
    const float warmth = std::min(static_cast<float>(step + 1) / kWarmingSteps, 1.0F);
    take_adam_step(weights.data(), weights.data() + size, weights.data() + i64{2} * size,
                   parts[0].sums(), paces, 1 / static_cast<float>(std::max<i64>(samples, 1)),
                   warmth * lesson.learning_rate);
    stop.check();
  }
  std::copy_n(weights.data(), learner.size(), learner.begin());
  return std::sqrt(squared_error / static_cast<double>(std::max<i64>(all_samples, 1)));
}

}  // namespace lowlands
