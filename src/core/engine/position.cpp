#include "lowlands/engine/position.hpp"

namespace lowlands {

void start_game(const Engine& engine, Row& row, u64 seed, u64 index, Chance chance) {
  row = {};
  row.generator.key = stream_key(seed, index, Purpose::kDeal);
  row.explicit_chance = static_cast<u16>(chance);
  engine.start(row);
}

Position::Position(Game game) : game_(std::move(game)), row_(game_.facts().row_size) {
  row_[0] = {};
}

Position::Position(Game game, const Row& row) : Position(std::move(game)) { row_.assign(0, row); }

std::vector<Move> Position::legal_moves() const {
  std::vector<Move> moves;
  moves.reserve(engine().count_moves(row()));
  engine().for_each_move(row(), [&moves](Move move) { moves.push_back(move); });
  return moves;
}

std::optional<std::string> Position::question() const {
  if (current_player() < 0) return {};
  return engine().question(row());
}

std::string Position::why_illegal(i64 move) const {
  // The odds may depend on hidden cards, so a view plays no outcome.
  const bool playable =
      row().seat == kAllSeeing ? engine().can_advance(row(), move) : is_legal(move);
  return playable ? "" : engine().refusal(row(), move);
}

std::string Position::label(i64 move) const {
  if (const std::string reason = why_illegal(move); !reason.empty()) throw IllegalMoveError(reason);
  if (row().player == kChance) return game_.move_name(move);
  RowBuffer view = row_;
  if (row().seat == kAllSeeing) engine().hide(view[0], row().player);
  return engine().label(view[0], static_cast<Move>(move));
}

void Position::validate() const {
  Problems problems;
  engine().validate(row(), problems);
  if (!problems.empty()) throw InvalidStateError(problems.message());
}

State::State(Game game, u64 seed, u64 index, Chance chance) : Position(std::move(game)) {
  start_game(engine(), row_[0], seed, index, chance);
}

void State::set_chance(Chance chance) {
  row_[0].explicit_chance = static_cast<u16>(chance);
  if (chance == Chance::kSampled && row().player == kChance) engine().settle(row_[0]);
}

void State::reseed(u64 seed, u64 index) {
  row_[0].generator = {stream_key(seed, index, Purpose::kDeal)};
}

std::vector<std::pair<Move, double>> State::chance_outcomes() const {
  std::vector<std::pair<Move, double>> outcomes;
  if (row().player != kChance) return outcomes;
  Odds odds;
  engine().odds(row(), odds);
  for (const Odds::Entry& entry : odds.entries()) {
    outcomes.emplace_back(entry.outcome, odds.probability(entry));
  }
  return outcomes;
}

Move State::drawn_outcome() const {
  if (row().player != kChance) throw Error("there is nothing to draw: this is not a chance node");
  Odds odds;
  engine().odds(row(), odds);
  Generator generator = row().generator;
  return odds.draw(generator);
}

std::vector<double> State::returns() const {
  std::vector<double> shares = per_seat(engine().returns(row()));
  // The rules round a third of a win to single precision, and here three of them must sum to 1.
  for (double& share : shares) {
    for (int winners = 3; winners <= game_.players(); ++winners) {
      if (share == 1.0F / static_cast<float>(winners)) share = 1.0 / winners;
    }
  }
  return shares;
}

Value State::measures() const {
  if (!is_terminal()) throw Error("measures are taken of a finished game, and this one goes on");
  return engine().measures(row());
}

View State::view(i64 seat) const { return {*this, seat}; }

Story State::story(i64 move, i64 seat) const {
  require_playable(move);
  return engine().narrate(row(), static_cast<Move>(move),
                          seat == kAllSeeing ? kAllSeeing : game_.checked_viewer(seat));
}

View::View(const State& state, i64 seat) : Position(state.game(), state.row()) {
  engine().hide(row_[0], game_.checked_viewer(seat));
}

std::vector<u8> View::observation() const {
  if (seat() == kSpectator)
    throw Error("a spectator has no observation: it is counted from a seat");
  std::vector<u8> bytes(game_.facts().observation_size);
  engine().observe(row(), seat(), bytes.data());
  return bytes;
}

std::vector<float> View::features() const {
  std::vector<float> values(game_.feature_size());
  game_.facts().features.encode(observation().data(), values.data());
  return values;
}

State View::sample(u64 seed, Chance chance) const {
  RowBuffer dealt = row_;
  engine().sample(dealt[0], stream_key(seed, 0, Purpose::kSample));
  State state(game_, dealt[0]);
  state.set_chance(chance);
  return state;
}

}  // namespace lowlands
