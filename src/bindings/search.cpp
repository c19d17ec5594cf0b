// Bots and perft.
#include "bindings.hpp"

namespace lowlands::bindings {

void bind_search(py::module_& module) {
  // The state is copied, since another thread may move on it once the GIL is released.
  module.def("perft", [](const State& state, py::handle depth, py::handle threads) {
    return without_gil(
        [root = state, depth = to_integer(depth, "depth"),
         threads = to_threads(threads)](Stop& stop) { return perft(root, depth, threads, stop); });
  });

  py::class_<Bot>(module, "Bot")
      .def(py::init([](py::handle spec, py::handle seed) {
        return Bot(to_text(spec, "a bot's name"), to_seed(seed, "seed"));
      }))
      .def("choose",
           [](const Bot& bot, const View& view) {
             return without_gil([&](Stop& stop) { return bot.choose(view, stop); });
           })
      .def("search", [](const Bot& bot, const View& view) {
        const SearchResult result = without_gil([&](Stop& stop) { return bot.search(view, stop); });
        py::list moves;
        for (const MoveStatistics& move : result.moves) {
          moves.append(py::make_tuple(move.move, move.visits, move.value));
        }
        return py::make_tuple(moves, result.values, result.iterations);
      });
}

}  // namespace lowlands::bindings
