// State and View. Python's classes derive from these, so that the calls of a game loop reach the
// core with no Python frame between.
#include "bindings.hpp"

namespace lowlands::bindings {
namespace {

// The calls of a game loop or a search bypass pybind11's dispatcher, which costs more than the
// rules do. Their descriptors have already checked the type of `self`.
template <class T>
PyObject* directly(PyObject* self, const auto& call) {
  try {
    const auto holder = reinterpret_cast<py::detail::instance*>(self)->get_value_and_holder();
    if (!holder.holder_constructed()) throw py::type_error("this object was never initialised");
    return call(*holder.template value_ptr<T>());
  } catch (...) {
    set_python_error();
    return nullptr;
  }
}

template <class T>
PyObject* legal_moves(PyObject* self, PyObject* /*unused*/) {
  return directly<T>(self, [](const T& position) {
    const Engine& engine = position.game().engine();
    py::list moves(engine.count_moves(position.row()));
    Py_ssize_t at = 0;
    engine.for_each_move(position.row(), [&](Move move) {
      PyList_SET_ITEM(moves.ptr(), at++, py::int_(move).release().ptr());
    });
    return moves.release().ptr();
  });
}

PyObject* apply(PyObject* self, PyObject* move) {
  return directly<State>(self, [move](State& state) {
    state.apply(to_move(state.game(), move));
    Py_RETURN_NONE;
  });
}

// An empty object of the same class. pybind11 would look up the layout, which the other one shows.
py::object blank_like(PyObject* object) {
  PyTypeObject* type = Py_TYPE(object);
  if (!reinterpret_cast<py::detail::instance*>(object)->simple_layout) {
    return py::reinterpret_steal<py::object>(py::detail::make_new_instance(type));
  }
  auto blank = py::reinterpret_steal<py::object>(type->tp_alloc(type, 0));
  if (!blank) throw py::error_already_set();
  auto* instance = reinterpret_cast<py::detail::instance*>(blank.ptr());
  instance->simple_layout = instance->owned = true;
  return blank;
}

// A new object of the parent's class, made without the Python calls that cost ten times the move.
PyObject* child(PyObject* self, PyObject* const* arguments, Py_ssize_t count, PyObject* keywords) {
  return directly<State>(self, [&](const State& parent) {
    const Py_ssize_t named = keywords == nullptr ? 0 : PyTuple_GET_SIZE(keywords);
    if (count + named != 1 || (named == 1 && PyUnicode_CompareWithASCIIString(
                                                 PyTuple_GET_ITEM(keywords, 0), "move") != 0)) {
      throw py::type_error("child() takes one argument, move");
    }
    const i64 move = to_move(parent.game(), arguments[0]);
    auto state = std::make_unique<State>(parent);
    state->apply(move);

    static PyObject* const kGame = PyUnicode_InternFromString("_game");
    const py::object game = py::getattr(self, kGame);
    py::object twin = blank_like(self);
    auto holder = reinterpret_cast<py::detail::instance*>(twin.ptr())->get_value_and_holder();
    holder.value_ptr() = state.get();
    new (&holder.holder<std::unique_ptr<State>>()) std::unique_ptr<State>(std::move(state));
    holder.set_holder_constructed();
    py::setattr(twin, kGame, game);
    return twin.release().ptr();
  });
}

template <class T>
PyObject* current_player(PyObject* self, void* /*unused*/) {
  return directly<T>(self,
                     [](const T& position) { return PyLong_FromLong(position.current_player()); });
}

template <class T>
PyObject* is_terminal(PyObject* self, void* /*unused*/) {
  return directly<T>(self,
                     [](const T& position) { return PyBool_FromLong(position.is_terminal()); });
}

template <class T>
PyObject* row_bytes(PyObject* self, PyObject* /*unused*/) {
  return directly<T>(self, [](const T& position) {
    return PyBytes_FromStringAndSize(reinterpret_cast<const char*>(&position.row()),
                                     position.game().facts().row_size);
  });
}

void attach(py::handle type, const char* name, PyObject* descriptor) {
  if (descriptor == nullptr) throw py::error_already_set();
  py::setattr(type, name, py::reinterpret_steal<py::object>(descriptor));
}
void attach(py::handle type, PyMethodDef& method) {
  attach(type, method.ml_name,
         PyDescr_NewMethod(reinterpret_cast<PyTypeObject*>(type.ptr()), &method));
}
void attach(py::handle type, PyGetSetDef& getter) {
  attach(type, getter.name,
         PyDescr_NewGetSet(reinterpret_cast<PyTypeObject*>(type.ptr()), &getter));
}

template <class T>
py::class_<T> bind_position(py::module_& module, const char* name) {
  using py::literals::operator""_a;
  py::class_<T> type(module, name);
  static PyMethodDef moves{"legal_moves", legal_moves<T>, METH_NOARGS,
                           "legal_moves($self, /)\n--\n\nThe legal move ids, in ascending order."};
  static PyGetSetDef player{"current_player", current_player<T>, nullptr,
                            "The seat to move, CHANCE or TERMINAL.", nullptr};
  static PyGetSetDef terminal{"is_terminal", is_terminal<T>, nullptr, "Whether the game is over.",
                              nullptr};
  static PyMethodDef row{"_row", row_bytes<T>, METH_NOARGS, nullptr};
  attach(type, moves);
  attach(type, row);
  attach(type, player);
  attach(type, terminal);

  type.def(py::init<const T&>())
      .def(
          "legal_mask",
          [](const T& position) {
            py::array_t<bool> mask(position.game().facts().num_moves);
            bool* flags = mask.mutable_data();
            std::fill_n(flags, mask.size(), false);
            position.game().engine().for_each_move(position.row(),
                                                   [flags](Move move) { flags[move] = true; });
            return mask;
          },
          "A new array with a flag for each move id.")
      .def(
          "is_legal",
          [](const T& position, py::handle move) {
            try {
              return position.is_legal(to_move(position.game(), move));
            } catch (const IllegalMoveError&) {
              return false;
            }
          },
          "move"_a, "Whether the seat to move may play this id or name.")
      .def(
          "why_illegal",
          [](const T& position, py::handle move) -> std::optional<std::string> {
            try {
              std::string reason = position.why_illegal(to_move(position.game(), move));
              return reason.empty() ? std::nullopt : std::optional(std::move(reason));
            } catch (const IllegalMoveError& error) {
              return error.what();
            }
          },
          "move"_a, "The rule that forbids the move, or None if it can be played.")
      .def(
          "label",
          [](const T& position, py::handle move) {
            return position.label(to_move(position.game(), move));
          },
          "move"_a, "What a legal move does and costs, in plain words.")
      .def_property_readonly("at_turn_start", &T::at_turn_start,
                             "Whether a seat is to move, and has yet to do anything in this turn.")
      .def("key", &T::key, "A 64-bit hash of the position, not of the generator.")
      .def(
          "to_dict", [](const T& position) { return to_python(position.to_value()); },
          "The exact saved form, as plain dicts and lists.")
      .def("validate", &T::validate,
           "Raise InvalidStateError if an invariant of the game is broken.")
      .def("_prompt", &T::prompt)
      .def("_question", &T::question)
      .def("_core_game", [](const T& position) { return position.game(); })
      .def("_write", [](const T& position) { return to_python(position.position()); });
  return type;
}

Story story_of(const State& state, py::handle move, py::handle seat) {
  const Game& game = state.game();
  return state.story(to_move(game, move),
                     seat.is_none() ? kAllSeeing : game.checked_viewer(to_integer(seat, "seat")));
}

}  // namespace

void bind_positions(py::module_& module) {
  using py::literals::operator""_a;
  py::class_<State> state_type = bind_position<State>(module, "State");
  py::class_<View> view_type = bind_position<View>(module, "View");

  static PyMethodDef apply_method{
      "apply", apply, METH_O,
      "apply($self, move, /)\n--\n\nPlay a move or a chance outcome, given as an id or a name."};
  static PyMethodDef child_method{
      "child", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(child)),
      METH_FASTCALL | METH_KEYWORDS,
      "child(self, move)\n--\n\nA copy on which the move or chance outcome has been played."};
  attach(state_type, apply_method);
  attach(state_type, child_method);
  state_type
      .def_property_readonly(
          "chance",
          [](const State& state) {
            return state.chance() == Chance::kExplicit ? "explicit" : "sampled";
          },
          "'sampled' if apply draws the cards, 'explicit' if it waits for them.")
      .def("chance_outcomes", &State::chance_outcomes,
           "Each outcome with its probability; empty unless chance decides next.")
      .def("drawn_outcome", &State::drawn_outcome,
           "At a chance node, the outcome that sampled chance would draw.")
      .def("scores", &State::scores, "Each seat's points as things stand.")
      .def("returns", &State::returns, "Each seat's share of the win, and 0 until the end.")
      .def(
          "score_sheet", [](const State& state) { return to_python(state.score_sheet()); },
          "Each seat's points by scorepad category.")
      .def(
          "measures", [](const State& state) { return to_python(state.measures()); },
          "What a balance study counts in this finished game.")
      .def(
          "narrate",
          [](const State& state, py::handle move, py::handle seat) {
            return story_of(state, move, seat).text();
          },
          "move"_a, "seat"_a = py::none(),
          "What a seat, or someone who sees all, would see happen if the move were played.")
      .def(
          "to_bytes", [](const State& state) { return py::bytes(state.to_bytes()); },
          "The exact saved form, packed and checksummed.")
      .def("_story",
           [](const State& state, py::handle move, py::handle seat) {
             return to_python(story_of(state, move, seat).to_value());
           })
      .def("_reseed", [](State& state, py::handle seed) { state.reseed(to_seed(seed, "seed")); })
      .def("_set_chance",
           [](State& state, py::handle chance) { state.set_chance(to_chance(chance)); })
      .def("_view", [](const State& state, py::handle seat) {
        return state.view(to_integer(seat, "seat"));
      });

  view_type.def_property_readonly("seat", &View::seat, "Whose view this is: a seat or SPECTATOR.")
      .def("possible_moves", &View::possible_moves,
           "All that `child` would accept, as ascending ids. For a draw that is not seen, UNSEEN "
           "alone.")
      .def("_child",
           [](const View& view, py::handle move) { return view.child(to_move(view.game(), move)); })
      .def("_story",
           [](const View& view, py::handle move) {
             return to_python(view.story(to_move(view.game(), move)).to_value());
           })
      .def("_observation",
           [](const View& view) {
             const std::vector<u8> bytes = view.observation();
             return py::array_t<u8>(std::ssize(bytes), bytes.data());
           })
      .def(
          "features",
          [](const View& view) {
            py::array_t<float> values(view.game().feature_size());
            view.game().facts().features.encode(view.observation().data(), values.mutable_data());
            return values;
          },
          "The observation as a network takes it: new float32 values in `game.feature_layout`.")
      .def("_sample", [](const View& view, py::handle seed, py::handle chance) {
        return view.sample(to_seed(seed, "seed"), to_chance(chance));
      });
}

}  // namespace lowlands::bindings
