// Bots, PUCT and perft.
#include "bindings.hpp"
#include "lowlands/engine/puct.hpp"

namespace lowlands::bindings {
namespace {

// For a tuple of numbers, which can be in no cycle. Python's collector would pause for seconds over
// the millions that a wide search returns.
py::object untracked(py::object tuple) {
  PyObject_GC_UnTrack(tuple.ptr());
  return tuple;
}

// The fields of a SearchResult, with its turns as `seat` sees them. `statistics` is the named tuple
// for a move.
py::tuple to_fields(const SearchResult& result, const py::type& statistics, int seat = 0) {
  const py::object make = py::type::of(py::tuple()).attr("__new__");
  py::list moves;
  for (const MoveStatistics& move : result.moves) {
    moves.append(untracked(make(statistics, py::make_tuple(move.move, move.visits, move.value))));
  }
  py::list turns;
  for (const auto& [line, expected, visits] : result.turns) {
    turns.append(py::make_tuple(py::tuple(py::cast(line)), expected.returns[seat],
                                expected.scores[seat], visits));
  }
  return py::make_tuple(untracked(py::tuple(moves)), py::tuple(py::cast(result.values)),
                        result.iterations, py::tuple(turns));
}

// Each of these belongs to one Python call, so no two threads meet in it.
void bind_puct(py::module_& module) {
  using Floats = py::array_t<float, py::array::c_style>;
  py::class_<Puct>(module, "Puct")
      .def(py::init([](const Game& game, i64 iterations, float exploration, float noise,
                       int threads) {
        return std::make_unique<Puct>(game, PuctSettings{iterations, exploration, noise, threads});
      }))
      .def("add", &Puct::add)
      .def("descend",
           [](Puct& puct) { return without_gil([&](Stop& stop) { return puct.descend(stop); }); })
      .def("describe",
           [](const Puct& puct) {
             const Facts& facts = puct.game().facts();
             py::array_t<u8> observations({puct.waiting(), i64{facts.observation_size}});
             py::array_t<bool> masks({puct.waiting(), i64{facts.num_moves}});
             without_gil([&, bytes = observations.mutable_data(), flags = masks.mutable_data()](
                             Stop& stop) { puct.describe(bytes, flags, stop); });
             return py::make_tuple(observations, masks);
           })
      .def("absorb",
           [](Puct& puct, i64 first, const Floats& priors, const Floats& values) {
             const std::span weights(priors.data(), static_cast<std::size_t>(priors.size()));
             const std::span returns(values.data(), static_cast<std::size_t>(values.size()));
             without_gil([&](Stop& stop) { puct.absorb(first, weights, returns, stop); });
           })
      .def("result", [](const Puct& puct, i64 root, const py::type& statistics) {
        return to_fields(puct.result(root), statistics);
      });
}

}  // namespace

void bind_search(py::module_& module) {
  // The state is copied, since another thread may move on it once the GIL is released.
  module.def("perft", [](const State& state, py::handle depth, py::handle threads) {
    return without_gil(
        [root = state, depth = to_integer(depth, "depth"),
         threads = to_threads(threads)](Stop& stop) { return perft(root, depth, threads, stop); });
  });

  module.def("perft_turns",
             [](const State& state, py::handle depth, py::handle threads, i64 max_memory) {
               return without_gil([root = state, depth = to_integer(depth, "depth"),
                                   threads = to_threads(threads), max_memory](Stop& stop) {
                 return perft_turns(root, depth, threads, max_memory, stop);
               });
             });

  module.def("plan", [](const State& state, py::handle width, py::handle threads, i64 max_memory) {
    const BeamBudget budget{to_integer(width, "width"), to_threads(threads), max_memory};
    const Plan found =
        without_gil([root = state, budget](Stop& stop) { return plan(root, budget, stop); });
    return py::make_tuple(found.moves, found.score, found.positions);
  });

  py::class_<Bot>(module, "Bot")
      .def(py::init([](py::handle spec, py::handle seed, std::optional<std::string_view> weights) {
        return Bot(to_text(spec, "a bot's name"), to_seed(seed, "seed"),
                   weights ? std::make_shared<const Network>(*weights) : nullptr);
      }))
      .def_static("names_file",
                  [](py::handle spec) { return Bot::names_file(to_text(spec, "a bot's name")); })
      .def("weights",
           [](const Bot& bot) -> std::optional<py::bytes> {
             if (!bot.weights()) return {};
             return bot.weights()->to_bytes();
           })
      .def("search_many",
           [](const Bot& bot, const std::vector<View>& views, int threads,
              const py::type& statistics) {
             const auto results =
                 without_gil([&](Stop& stop) { return bot.search(views, threads, stop); });
             py::list fields;
             for (std::size_t i = 0; i < views.size(); ++i) {
               fields.append(results[i] ? to_fields(*results[i], statistics, views[i].seat())
                                        : py::object(py::none()));
             }
             return fields;
           })
      .def("choose",
           [](const Bot& bot, const View& view) {
             return without_gil([&](Stop& stop) { return bot.choose(view, stop); });
           })
      .def("search", [](const Bot& bot, const View& view, const py::type& statistics,
                        py::handle is_cancelled) {
        return to_fields(
            without_gil([&](Stop& stop) { return bot.search(view, stop); }, is_cancelled),
            statistics, view.seat());
      });

  module.def("play_game", [](State state, const std::vector<Bot>& bots) {
    auto moves = without_gil([&](Stop& stop) { return play_game(state, bots, stop); });
    return std::pair(std::move(state), std::move(moves));
  });
  bind_puct(module);
}

}  // namespace lowlands::bindings
