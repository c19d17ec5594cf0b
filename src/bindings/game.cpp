// A loaded game, and the jobs that run many games of it.
#include "bindings.hpp"
#include "lowlands/engine/row_loops.hpp"

namespace lowlands::bindings {
namespace {

// The tree, with a fault in its form raised as the error of what it was meant to be.
template <class Failure>
Value tree_for(py::handle object) {
  try {
    return to_value(object);
  } catch (const Error& error) {
    throw Failure(error.what());
  }
}

py::dict facts_of(const Game& game) {
  const Facts& facts = game.facts();
  const Traits& traits = facts.traits;
  const auto probe = [](const ProbeName& name) { return Value::list({name.name, name.step}); };
  return to_python(Value::table({
      {"name", traits.name},
      {"title", traits.title},
      {"rules_version", facts.rules_version},
      {"min_players", traits.min_players},
      {"max_players", traits.max_players},
      {"is_cooperative", traits.is_cooperative},
      {"has_hidden_hands", traits.has_hidden_hands},
      {"has_chance", traits.has_chance},
      {"players", facts.players},
      {"num_moves", facts.num_moves},
      {"num_outcomes", facts.num_outcomes},
      {"max_length", facts.max_length},
      {"observation_size", facts.observation_size},
      {"feature_size", facts.features.size()},
      {"state_layout", facts.state_layout},
      {"state_size", facts.state_size},
      {"state_offset", sizeof(Row) + sizeof(u64) * facts.stored_words},
      {"row_size", facts.row_size},
      {"probes", Value::list_of(facts.probes, probe)},
      {"component_set", game.component_set()},
  }));
}

int run_kernel(const std::function<void()>& kernel) {
  try {
    const GilReleased released;
    kernel();
    return 0;
  } catch (const Interrupted&) {
    return -1;  // The signal's handler has set the error.
  } catch (...) {
    set_python_error();
    return -1;
  }
}

// The capsule keeps the game alive.
py::capsule export_kernels(const Game& game) {
  struct Owner : BatchExport {
    Game game;
  };
  const BatchCall call{
      &game.engine(), {nullptr, 0, game.facts().row_size}, nullptr, 1, is_interrupted, run_kernel};
  BatchExport* exported = new Owner{{&batch_kernels(), call}, game};
  return {exported, "lowlands.kernels",
          [](void* pointer) { delete static_cast<Owner*>(static_cast<BatchExport*>(pointer)); }};
}

py::tuple run_playouts(const Game& game, py::ssize_t count, py::handle seed, py::handle first,
                       py::handle threads) {
  const py::ssize_t players = game.facts().players;
  py::array_t<float> scores({count, players});
  py::array_t<float> returns({count, players});
  py::array_t<i32> moves(count);
  const PlayoutResults results{scores.mutable_data(), returns.mutable_data(), moves.mutable_data()};
  without_gil([&, seed = to_seed(seed, "seed"), first = to_seed(first, "first"),
               threads = to_threads(threads)](Stop& stop) {
    playouts(game, count, seed, first, threads, results, stop);
  });
  return py::make_tuple(scores, returns, moves);
}

py::array_t<float> encode_features(const Game& game,
                                   const py::array_t<u8, py::array::c_style>& observations) {
  const i64 width = game.observation_size();
  const i64 size = game.feature_size();
  if (observations.ndim() != 2 || observations.shape(1) != width) {
    throw Error("not observations of this game");
  }
  const i64 count = observations.shape(0);
  py::array_t<float> features({count, size});
  without_gil([&, bytes = observations.data(), values = features.mutable_data()](Stop& stop) {
    parallel_for(count, kRowsAtOnce, 1, stop, [&](i64 begin, i64 end) {
      for (i64 i = begin; i < end; ++i) {
        game.facts().features.encode(bytes + i * width, values + i * size);
      }
    });
  });
  return features;
}

}  // namespace

void bind_game(py::module_& module) {
  py::class_<Game>(module, "Game")
      .def(py::init(
          [](py::handle name, py::handle players, py::handle options, py::handle components) {
            std::optional<i64> seats;
            if (!players.is_none()) seats = to_integer(players, "players");
            return Game(to_text(name, "a game's name"), seats, to_value(options),
                        tree_for<ComponentError>(components));
          }))
      .def("facts", &facts_of)
      .def("observation_layout",
           [](const Game& game) {
             return to_python(describe_layout(game.facts().observation_layout));
           })
      .def("feature_layout",
           [](const Game& game) {
             return to_python(describe_layout(game.facts().features.layout()));
           })
      .def("features", &encode_features)
      .def("identity", [](const Game& game) { return to_python(game.identity()); })
      .def("components", [](const Game& game) { return to_python(game.components()); })
      .def("is_same", [](const Game& game, const Game& other) { return game == other; })
      .def("for_saved",
           [](const Game& game, py::handle saved) { return game.for_saved(to_value(saved)); })
      .def("has_components", &Game::has_components)
      .def("kernels", &export_kernels)
      .def("move_name", [](const Game& game,
                           py::handle move) { return game.move_name(to_integer(move, "a move")); })
      .def("move_info",
           [](const Game& game, py::handle move) {
             return to_python(game.move_info(to_move(game, move)).to_value());
           })
      .def("parse_move",
           [](const Game& game, py::handle text) {
             return game.parse_move(to_text(text, "a move's name"));
           })
      .def("new_state",
           [](const Game& game, py::handle seed, py::handle index, py::handle chance) {
             return State(game, to_seed(seed, "seed"), to_seed(index, "index"), to_chance(chance));
           })
      .def("state_from_dict",
           [](const Game& game, py::handle data) {
             return State::from_value(game, tree_for<InvalidStateError>(data));
           })
      .def("state_from_bytes", &State::from_bytes)
      .def("view_from_dict",
           [](const Game& game, py::handle data) {
             return View::from_value(game, tree_for<InvalidStateError>(data));
           })
      // Trusts the bytes: only a batch of this game may call it.
      .def("state_from_row",
           [](const Game& game, std::string_view bytes) {
             if (std::ssize(bytes) != game.facts().row_size) throw Error("not a row of this game");
             RowBuffer row(game.facts().row_size);
             std::memcpy(row.rows().data, bytes.data(), bytes.size());
             return State(game, row[0]);
           })
      .def("playouts", &run_playouts)
      .def("playout_moves", &playout_moves)
      .def("soak", [](const Game& game, i64 count, py::handle seed, py::handle threads) {
        without_gil([&, seed = to_seed(seed, "seed"), threads = to_threads(threads)](Stop& stop) {
          soak(game, count, seed, threads, stop);
        });
      });

  py::class_<ProbeTimer>(module, "ProbeTimer")
      .def(py::init<Game, i64, u64>())
      .def("rate", [](ProbeTimer& timer, i64 probe, double seconds) {
        return without_gil([&](Stop& stop) { return timer.rate(probe, seconds, stop); });
      });
}

}  // namespace lowlands::bindings
