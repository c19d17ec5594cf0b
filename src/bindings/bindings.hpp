// What the binding files share: conversions, and calls that release the GIL.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "gil.hpp"
#include "lowlands/lowlands.hpp"

namespace pybind11::detail {

// By itself pybind11 would hand raw memory to the methods of an object that only `__new__` made.
template <class T>
  requires std::derived_from<T, lowlands::Position> || std::same_as<T, lowlands::Game> ||
           std::same_as<T, lowlands::Bot>
class type_caster<T> : public type_caster_base<T> {
 public:
  bool load(handle source, bool convert) {
    if (source && PyObject_TypeCheck(source.ptr(), this->typeinfo->type) &&
        !reinterpret_cast<instance*>(source.ptr())
             ->get_value_and_holder(this->typeinfo)
             .holder_constructed()) {
      throw type_error("this object was never initialised");
    }
    return type_caster_base<T>::load(source, convert);
  }
};

}  // namespace pybind11::detail

namespace lowlands::bindings {

namespace py = pybind11;

py::object to_python(const Value& value);
// Takes None, bool, int, float, str, list, tuple, dict with str keys, and NumPy's numbers.
Value to_value(py::handle object);

// Any integer but a bool. One beyond 64 bits becomes the nearest that fits, which is out of every
// range that the core accepts.
i64 to_integer(py::handle object, const char* what);
// From 0 to 2^64 - 1.
u64 to_seed(py::handle object, const char* what);
int to_threads(py::handle object);
// Text that is not valid Unicode comes back with question marks.
std::string to_text(py::handle object, const char* what);
// An id or a name. The id is not checked.
i64 to_move(const Game& game, py::handle object);
Chance to_chance(py::handle object);

// Sets the Python error for the exception being handled.
void set_python_error();

// Runs job(stop) without the GIL. Ctrl-C stops it and raises KeyboardInterrupt. `is_cancelled` is
// None, or a Python function that is asked as often.
auto without_gil(const auto& job, py::handle is_cancelled = Py_None) {
  Stop stop([&stop, asked = is_cancelled.ptr()] {
    if (asked == Py_None) return is_interrupted();
    const int answer = ask_python(asked);
    if (answer > 0) stop.cancel();
    return answer < 0 || is_interrupted();
  });
  try {
    const GilReleased released;
    return job(stop);
  } catch (const Interrupted&) {
    throw py::error_already_set();
  }
}

void bind_game(py::module_& module);
void bind_positions(py::module_& module);
void bind_search(py::module_& module);
void bind_training(py::module_& module);
// Generated: calls bind_<namespace> of each game that has a file here.
void bind_extras(py::module_& module);

}  // namespace lowlands::bindings
