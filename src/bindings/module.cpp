// The extension module. A game that needs more than the common API adds <namespace>.cpp here,
// with `void lowlands::bindings::bind_<namespace>(py::module_&)`, and the build calls it.
#include "bindings.hpp"

namespace lowlands::bindings {
namespace {

void bind_all(py::module_& module) {
  py::register_local_exception_translator([](std::exception_ptr error) {
    try {
      std::rethrow_exception(std::move(error));
    } catch (const Error&) {
      set_python_error();
    }
  });

  // The first array makes pybind11 release the GIL, which a daemon thread must not do at exit.
  py::dtype::of<float>();

  module.attr("CHANCE") = kChance;
  module.attr("TERMINAL") = kTerminal;
  module.attr("SPECTATOR") = kSpectator;
  module.attr("NO_MOVE") = kNoMove;
  module.attr("UNSEEN") = kUnseen;
  module.attr("MAX_THREADS") = kMaxThreads;
#ifdef __clang__
  module.attr("COMPILER") = cat("Clang ", __clang_major__, '.', __clang_minor__);
#else
  module.attr("COMPILER") = cat("GCC ", __GNUC__, '.', __GNUC_MINOR__);
#endif
  module.attr("INSTRUCTION_SET") = LOWLANDS_INSTRUCTION_SET;

  module.def("games", [] {
    py::list names;
    for (const CatalogEntry& entry : catalog()) names.append(entry.traits.name);
    return py::tuple(names);
  });
  module.def("newest_rules",
             [](std::string_view name) { return find_game(name).traits.rules_version; });
  module.def("pack", [](py::handle tree) { return py::bytes(pack(to_value(tree))); });
  module.def("unpack", [](std::string_view bytes) { return to_python(unpack(bytes)); });

  bind_game(module);
  bind_positions(module);
  bind_search(module);
  bind_training(module);
  bind_extras(module);
}

}  // namespace
}  // namespace lowlands::bindings

PYBIND11_MODULE(LOWLANDS_MODULE, module) { lowlands::bindings::bind_all(module); }
