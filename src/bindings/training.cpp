// Networks, and learning them.
#include "bindings.hpp"

namespace lowlands::bindings {
namespace {

template <class T>
using Array = py::array_t<T, py::array::c_style>;

template <class T>
std::span<const T> span_of(const Array<T>& array) {
  return {array.data(), static_cast<std::size_t>(array.size())};
}

template <class T>
Array<T> array_of(std::span<const T> values) {
  return Array<T>(std::ssize(values), values.data());
}

}  // namespace

// A network crosses as the bytes of its file, which is how processes share it too.
void bind_training(py::module_& module) {
  module.attr("GAMES_PER_STEP") = kGamesPerStep;
  module.def("load_weights",
             [](const std::string& path) { return py::bytes(Network::load(path).to_bytes()); });
  module.def("shipped_weights", [](const Game& game) {
    return py::bytes(shipped_network(game.engine().input_layout()).to_bytes());
  });
  module.def("new_weights", [](const Game& game, int units, u64 seed) {
    return py::bytes(Network(game.engine().input_layout(), units, seed).to_bytes());
  });
  module.def("weights_array", [](const Game& game, std::string_view file) {
    const Network network(file);
    network.require_fit(game.engine().input_layout());
    return array_of(network.weights());
  });
  module.def("replace_weights", [](std::string_view file, const Array<float>& weights) {
    return py::bytes(Network(Network(file), span_of(weights)).to_bytes());
  });

  module.def("self_play", [](std::vector<Game> games, u64 seed, std::string_view file, u64 first,
                             i64 count, int threads) {
    const TrainingDeals deals(std::move(games), seed);
    const Network network(file);
    const SelfPlayGames played = without_gil(
        [&](Stop& stop) { return self_play(deals, network, first, count, threads, stop); });
    return py::make_tuple(array_of<i64>(played.offsets), array_of<Move>(played.moves),
                          played.score);
  });
  module.def("learn", [](std::vector<Game> games, u64 seed, std::string_view file, u64 first,
                         const Array<i64>& offsets, const Array<Move>& moves, Array<float> learner,
                         i64 steps_before, i64 steps, float rate, float decay, int threads) {
    const TrainingDeals deals(std::move(games), seed);
    const Network like(file);
    const Lesson lesson{first, span_of(offsets), span_of(moves), steps_before, steps, rate, decay};
    const std::span state(learner.mutable_data(), static_cast<std::size_t>(learner.size()));
    return without_gil(
        [&](Stop& stop) { return learn(deals, like, lesson, state, threads, stop); });
  });
}

}  // namespace lowlands::bindings
