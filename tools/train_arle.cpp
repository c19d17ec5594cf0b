// Fits the weights of Fields of Arle's network by self-play, from nothing, and prints them:
//
//   train_arle GAMES > src/core/games/arle/bot/weights.inc
//
// The method is Q(lambda) over whole actions, with a replay buffer and Adam.
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "lowlands/algo/playout.hpp"
#include "lowlands/engine/catalog.hpp"
#include "lowlands/games/arle/bot/lookahead.hpp"
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

// The built-in weights were fitted under these rules.
constexpr int kRulesVersion = 1;
constexpr float kLambda = 0.8F;
constexpr float kFirstRate = 0.0015F;
constexpr float kLastRate = 0.00004F;
constexpr int kBatch = 128;
constexpr int kReplays = 5;
constexpr std::size_t kRemembered = 120'000;
constexpr int kReports = 20;

struct Sample {
  Inputs inputs;
  float estimate;
  // A better estimate: first from one step ahead, then from the rest of the game.
  float target;
};

Game load(int players, std::string_view buildings) {
  const std::vector<ShippedSet> sets = shipped_sets();
  const Value tree = unpack_tree(std::ranges::find_if(sets, [](const ShippedSet& set) {
                                   return set.game == "arle" && set.name == "standard";
                                 })->tree);
  const Value options = Value::table({{"buildings", buildings}});
  Document option_document(options, Document::Subject::kOptions);
  Document component_document(tree, Document::Subject::kComponents);
  return Game({players, kRulesVersion, option_document.root(), component_document.root()});
}

class Trainer {
 public:
  Trainer() {
    for (Units& row : network_) {
      for (float& weight : row) weight = 0.06F * (rng_.unit() - 0.5F);
    }
    for (int output = 0; output < kOutputs; ++output) {
      for (float& weight : network_[kNumInputs + output]) weight = rng_.unit() - 0.4F;
    }
    sizes_.fill(1);
  }

  // `noise` blurs each choice, in points, and brings a windfall now and then.
  float play(const Game& game, float noise) {
    const Components& c = game.components();
    State state = game.initial();
    Generator generator{rng_.next()};
    deal(game, state, generator);
    std::array<std::vector<Sample>, kMaxPlayers> histories;
    while (game.current_player(state) != kTerminal) {
      if (!is_at_rest(state)) {
        state = choose(game, state, 0).first;
        continue;
      }
      if (rng_.unit() < 0.04F * noise) grant_windfall(c, state);
      const int seat = state.turn;
      std::vector<Sample>& history = histories[seat];
      const Sample before = sample(c, state, seat);
      if (c.players > 1 && !history.empty()) history.back().target = before.estimate;
      history.push_back(before);
      std::tie(state, history.back().target) = choose(game, state, noise);
      if (c.players > 1) history.push_back(sample(c, state, seat));
    }
    for (const std::vector<Sample>& history : histories) remember(history);
    return game.scores(state)[0];
  }

  void learn(float rate) {
    for (; unseen_ >= kBatch; unseen_ -= kBatch) {
      Network gradient{};
      for (int i = 0; i < kBatch; ++i) {
        add_gradient(memory_[rng_.below(static_cast<int>(memory_.size()))], gradient);
      }
      descend(gradient, rate);
    }
  }

  void print() const {
    std::puts("// Written by tools/train_arle.cpp. evaluation.hpp says what the rows are.");
    for (std::size_t row = 0; row < network_.size(); ++row) {
      // An input that no game has set keeps its random start, which means nothing.
      const float scale = row >= kNumInputs || is_seen_[row] ? kWeightScale : 0;
      for (int unit = 0; unit < kUnits; ++unit) {
        std::printf("%c%ld", unit == 0 ? '{' : ',', std::lround(network_[row][unit] * scale));
      }
      std::puts("},");
    }
  }

 private:
  Sample sample(const Components& c, const State& state, int seat) const {
    const Inputs seen = inputs_of(c, state, seat);
    const float estimate = Evaluator(network_)(seen);
    return {seen, estimate, estimate};
  }

  // The position chosen, and the potential of the best one.
  std::pair<State, float> choose(const Game& game, const State& state, float noise) {
    const u64 key = rng_.next();
    State chosen = state;
    float best = -1e9F;
    float best_blurred = -1e9F;
    look_ahead(
        game.components(), network_, state, [&](const State& next, float potential, auto line) {
          // Mostly by the first move, or the spaces with many outcomes would get all the luck.
          const float luck = Rng(key, line[0]).unit();
          const float blurred = potential + noise * (luck * luck * luck + 0.3F * rng_.unit());
          best = std::max(best, potential);
          if (blurred <= best_blurred) return;
          best_blurred = blurred;
          chosen = next;
        });
    return {chosen, best};
  }

  // Shows the network the worth of goods that its own play would never gather.
  void grant_windfall(const Components& c, State& state) {
    Farm farm = state.farm();
    const int good = rng_.below(kGoods);
    const int count = 1 + rng_.below(good == kFood ? 12 : good < kTimber ? 5 : 2);
    const int change = rng_.below(3) == 0 ? -std::min<int>(count, farm.stock[good]) : count;
    receive(c, farm, good, change);
    if (animals_fit(c, farm)) state.farm() = farm;
  }

  void remember(std::vector<Sample> history) {
    float error = 0;
    for (; !history.empty(); history.pop_back()) {
      Sample& last = history.back();
      if (last.inputs.output < 0) continue;
      error = last.target - last.estimate + kLambda * error;
      last.target = last.estimate + error;
      if (memory_.size() < kRemembered) memory_.emplace_back();
      memory_[stored_++ % kRemembered] = last;
      unseen_ += kReplays;
      for_each_change({}, last.inputs, [this](int input, int size) {
        is_seen_[input] = true;
        sizes_[input] += 0.01F * (static_cast<float>(size) - sizes_[input]);
      });
    }
  }

  void add_gradient(const Sample& sample, Network& gradient) const {
    Evaluator evaluator(network_);
    evaluator.rebase(sample.inputs);
    const Units units = evaluator.units(sample.inputs);
    const float error = std::clamp(evaluator(sample.inputs) - sample.target, -6.0F, 6.0F);
    const int output = kNumInputs + sample.inputs.output;
    Units blame;
    for (int unit = 0; unit < kUnits; ++unit) {
      gradient[output][unit] += error * std::max(units[unit], 0.0F);
      blame[unit] = (units[unit] > 0 ? 1.0F : 0.02F) * error * network_[output][unit];
    }
    for_each_change({}, sample.inputs, [&](int input, int size) {
      for (int unit = 0; unit < kUnits; ++unit) {
        gradient[input][unit] += static_cast<float>(size) * blame[unit];
      }
    });
  }

  void descend(const Network& gradient, float rate) {
    for (std::size_t row = 0; row < network_.size(); ++row) {
      // An input that is usually large takes smaller steps.
      const float step = rate / sizes_[row];
      for (int unit = 0; unit < kUnits; ++unit) {
        // The offset keeps the averages of an unused weight from turning denormal, which is slow.
        const float slope = gradient[row][unit] + 1e-12F;
        float& mean = means_[row][unit];
        float& square = squares_[row][unit];
        mean += 0.1F * (slope - mean);
        square += 0.002F * (slope * slope - square);
        network_[row][unit] -= step * mean / (std::sqrt(square) + 0.01F);
      }
    }
  }

  Rng rng_{1};
  Network network_{};
  Network means_{};
  Network squares_{};
  std::array<float, kNumInputs + kOutputs> sizes_{};
  std::array<bool, kNumInputs> is_seen_{};
  std::vector<Sample> memory_;
  std::size_t stored_ = 0;
  int unseen_ = 0;
};

void train(int games) {
  const std::array setups{load(1, "first-game"), load(1, "random"), load(2, "random"),
                          load(2, "first-game")};
  constexpr std::array kSchedule{0, 1, 0, 2, 0, 1, 0, 0, 2, 0, 3};
  constexpr std::array kNoises{0.0F, 1.0F, 2.0F, 3.0F, 0.5F};
  const auto trainer = std::make_unique<Trainer>();
  std::array<float, setups.size()> recent{};
  for (int played = 0; played < games; ++played) {
    const int setup = kSchedule[played % kSchedule.size()];
    const float noise = kNoises[played % kNoises.size()];
    const float score = trainer->play(setups[setup], noise);
    if (noise == 0) recent[setup] += 0.05F * (score - recent[setup]);
    const float rest = 1 - static_cast<float>(played) / static_cast<float>(games);
    trainer->learn(kLastRate + (kFirstRate - kLastRate) * rest * rest);
    if ((played + 1) % (games / kReports) != 0) continue;
    std::fprintf(stderr, "%d games: solo %.1f first-game, %.1f random; two players %.1f, %.1f\n",
                 played + 1, recent[0], recent[1], recent[3], recent[2]);
  }
  trainer->print();
}

}  // namespace
}  // namespace lowlands::arle

int main(int count, char** arguments) {
  const long games = count == 2 ? std::strtol(arguments[1], nullptr, 10) : 0;
  if (games < lowlands::arle::kReports || games > 1'000'000'000) {
    std::fputs("usage: train_arle GAMES, from 20 to 1000000000\n", stderr);
    return 2;
  }
  lowlands::arle::train(static_cast<int>(games));
}
