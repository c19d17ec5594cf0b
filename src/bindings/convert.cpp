// Python objects to and from the core's types.
#include <cmath>

#include "bindings.hpp"

namespace lowlands::bindings {
namespace {

std::string type_name(py::handle object) { return Py_TYPE(object.ptr())->tp_name; }

py::object as_index(py::handle object, const char* what) {
  if (PyBool_Check(object.ptr()) || PyIndex_Check(object.ptr()) == 0) {
    throw py::type_error(cat(what, " must be an integer, not ", type_name(object)));
  }
  auto index = py::reinterpret_steal<py::object>(PyNumber_Index(object.ptr()));
  if (!index) throw py::error_already_set();
  return index;
}

// `values` counts all that have been built, for the limit on a whole tree.
Value build(py::handle object, const std::string& path, int depth, int& values) {
  if (depth > Value::kMaxDepth) throw Error(cat("nested more than ", Value::kMaxDepth, " deep"));
  if (++values > Value::kMaxValues) throw Error(cat("more than ", Value::kMaxValues, " values"));
  if (object.is_none()) return {};
  if (py::isinstance<py::bool_>(object)) return object.ptr() == Py_True;
  if (py::isinstance<py::str>(object)) return to_text(object, "text");
  if (py::isinstance<py::int_>(object)) return to_integer(object, "a number");
  if (py::isinstance<py::float_>(object)) {
    const auto real = object.cast<double>();
    if (!std::isfinite(real)) throw Error(cat(path, ": expected a finite number"));
    return real;
  }
  if (py::isinstance<py::dict>(object)) {
    Value table = Value::table();
    // A copy, since converting an item may run code that changes the dict.
    for (const py::handle pair : py::list(object.attr("items")())) {
      const py::object key = pair[py::int_(0)];
      if (!py::isinstance<py::str>(key)) {
        throw Error(cat(path, ": a key must be text, not ", type_name(key)));
      }
      const std::string name = to_text(key, "a key");
      table.set(name, build(pair[py::int_(1)], quote(name), depth + 1, values));
    }
    return table;
  }
  if (py::isinstance<py::list>(object) || py::isinstance<py::tuple>(object)) {
    Value list = Value::list();
    for (const py::handle item : object) list.push(build(item, path, depth + 1, values));
    return list;
  }
  if (py::hasattr(object, "dtype") && py::hasattr(object, "tolist")) {
    return build(object.attr("tolist")(), path, depth + 1, values);
  }
  throw Error(cat(path, ": cannot hold a ", type_name(object)));
}

void set_error(const char* name, const char* message) {
  const auto text = py::reinterpret_steal<py::object>(
      PyUnicode_DecodeUTF8(message, static_cast<Py_ssize_t>(std::strlen(message)), "replace"));
  py::set_error(py::module_::import("lowlands.errors").attr(name), text);
}

}  // namespace

py::object to_python(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::kNull: break;
    case Value::Kind::kBoolean: return py::bool_(value.boolean());
    case Value::Kind::kInteger: return py::int_(value.integer());
    case Value::Kind::kReal: return py::float_(value.real());
    case Value::Kind::kText: return py::str(value.text());
    case Value::Kind::kList: {
      py::list list;
      for (const Value& item : value.items()) list.append(to_python(item));
      return list;
    }
    case Value::Kind::kTable: {
      py::dict dict;
      for (std::size_t i = 0; i < value.keys().size(); ++i) {
        dict[py::str(value.keys()[i])] = to_python(value.items()[i]);
      }
      return dict;
    }
  }
  return py::none();
}

Value to_value(py::handle object) {
  int values = 0;
  return build(object, "the data", 0, values);
}

i64 to_integer(py::handle object, const char* what) {
  int overflow = 0;
  const i64 number = PyLong_AsLongLongAndOverflow(
      PyLong_CheckExact(object.ptr()) ? object.ptr() : as_index(object, what).ptr(), &overflow);
  if (overflow == 0) return number;
  return overflow > 0 ? INT64_MAX : INT64_MIN;
}

u64 to_seed(py::handle object, const char* what) {
  const u64 seed = PyLong_AsUnsignedLongLong(as_index(object, what).ptr());
  if (PyErr_Occurred() == nullptr) return seed;
  PyErr_Clear();
  throw Error(cat(what, " must be from 0 to 2**64 - 1"));
}

int to_threads(py::handle object) {
  const i64 threads = to_integer(object, "threads");
  require_within("threads", threads, 1, kMaxThreads);
  return static_cast<int>(threads);
}

std::string to_text(py::handle object, const char* what) {
  if (!py::isinstance<py::str>(object)) {
    throw py::type_error(cat(what, " must be a str, not ", type_name(object)));
  }
  const auto bytes =
      py::reinterpret_steal<py::bytes>(PyUnicode_AsEncodedString(object.ptr(), "utf-8", "replace"));
  if (!bytes) throw py::error_already_set();
  return bytes;
}

i64 to_move(const Game& game, py::handle object) {
  if (PyUnicode_Check(object.ptr())) return game.parse_move(to_text(object, "a move"));
  return to_integer(object, "a move that is not a name");
}

Chance to_chance(py::handle object) {
  const std::string mode = to_text(object, "chance");
  if (mode == "sampled") return Chance::kSampled;
  if (mode == "explicit") return Chance::kExplicit;
  throw Error(cat("chance must be 'sampled' or 'explicit', not ", quote(mode)));
}

void set_python_error() {
  try {
    throw;
  } catch (const IllegalMoveError& error) {
    set_error("IllegalMoveError", error.what());
  } catch (const InvalidStateError& error) {
    set_error("InvalidStateError", error.what());
  } catch (const ComponentError& error) {
    set_error("ComponentError", error.what());
  } catch (const Error& error) {
    set_error("LowlandsError", error.what());
  } catch (py::error_already_set& error) {
    error.restore();
  } catch (const py::builtin_exception& error) {
    error.set_error();
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& error) {
    py::set_error(PyExc_RuntimeError, error.what());
  }
}

}  // namespace lowlands::bindings
