// All whole placements of Tipperary's piece in question, as the bytes of one array.
#include "bindings.hpp"
#include "lowlands/engine/engine_for.hpp"
#include "lowlands/games/tipperary/game.hpp"
#include "lowlands/games/tipperary/rules/placement.hpp"

namespace lowlands::bindings {
namespace {

py::array_t<u8> tipperary_placements(const Position& position) {
  const Engine& engine = position.game().engine();
  if (engine.facts().traits.name != tipperary::Game::kTraits.name) {
    throw py::type_error("expected a position of Tipperary");
  }
  if (engine.count_moves(position.row()) == 0) return py::array_t<u8>(py::ssize_t{0});
  const auto all = tipperary::list_placements(
      static_cast<const EngineFor<tipperary::Game>&>(engine).rules().components(),
      *reinterpret_cast<const tipperary::State*>(engine.state_bytes(position.row())));
  return py::array_t<u8>(std::ssize(std::as_bytes(std::span(all))),
                         reinterpret_cast<const u8*>(all.data()));
}

}  // namespace

void bind_tipperary(py::module_& module) {
  module.def("tipperary_placements",
             [](const State& state) { return tipperary_placements(state); });
  module.def("tipperary_placements", [](const View& view) { return tipperary_placements(view); });
}

}  // namespace lowlands::bindings
