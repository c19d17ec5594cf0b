// Bots and their searches.
#include "handles.hpp"

using namespace lowlands;
using namespace lowlands::boundary;

// NOLINTBEGIN(readability-identifier-naming)
struct lowlands_bot {
  Bot core;
};
struct lowlands_search {
  std::pair<SearchResult, int> result_and_seat;
};
// NOLINTEND(readability-identifier-naming)

namespace {

Value described(const SearchResult& result, int seat) {
  const auto move = [](const MoveStatistics& each) {
    return Value::table({{"move", each.move}, {"visits", each.visits}, {"value", each.value}});
  };
  const auto turn = [seat](const TurnStatistics& each) {
    return Value::table({{"line", Value::list_of(each.line)},
                         {"win_chance", each.expected.returns[seat]},
                         {"score", each.expected.scores[seat]},
                         {"visits", each.visits}});
  };
  return Value::table({{"moves", Value::list_of(result.moves, move)},
                       {"values", Value::list_of(result.values)},
                       {"iterations", result.iterations},
                       {"turns", Value::list_of(result.turns, turn)}});
}

}  // namespace

lowlands_status lowlands_bot_new(const char* spec, uint64_t seed, lowlands_bot** bot,
                                 lowlands_error* error) {
  return make_handle(bot, error, [&] { return Bot(text_in(spec, "spec"), seed); });
}

void lowlands_bot_free(lowlands_bot* bot) { delete bot; }

lowlands_status lowlands_bot_choose(const lowlands_bot* bot, const lowlands_state* state,
                                    int32_t (*stop)(void* context), void* context, int32_t* move,
                                    lowlands_error* error) {
  return guarded(error, [&] {
    int32_t& chosen = given(move, "move");
    // With no seat to move, the bot says so of any seat's view.
    const View view = own(state).view(std::max(own(state).current_player(), 0));
    Stop asked(asking(stop, context));
    chosen = given(bot, "bot").core.choose(view, asked);
  });
}

lowlands_status lowlands_bot_search(const lowlands_bot* bot, const lowlands_view* view,
                                    int32_t (*cancel)(void* context), void* context,
                                    lowlands_search** search, lowlands_error* error) {
  return make_handle(search, error, [&] {
    Stop stop([&stop, is_cancelled = asking(cancel, context)] {
      if (is_cancelled()) stop.cancel();
      return false;
    });
    return std::pair(given(bot, "bot").core.search(own(view), stop), view->core.seat());
  });
}

void lowlands_search_free(lowlands_search* search) { delete search; }

lowlands_status lowlands_search_moves(const lowlands_search* search, int32_t* moves,
                                      int64_t* visits, double* values, size_t capacity,
                                      size_t* size, lowlands_error* error) {
  return guarded(error, [&] {
    const std::vector<MoveStatistics>& ranked = given(search, "search").result_and_seat.first.moves;
    if (!Buffer{moves, capacity, size}.prepare(ranked.size())) return;
    given(visits, "visits");
    given(values, "values");
    for (const MoveStatistics& each : ranked) {
      *moves++ = each.move;
      *visits++ = each.visits;
      *values++ = each.value;
    }
  });
}

lowlands_status lowlands_search_json(const lowlands_search* search, char* json, size_t capacity,
                                     size_t* size, lowlands_error* error) {
  return guarded(error, [&] {
    const auto& [result, seat] = given(search, "search").result_and_seat;
    Buffer{json, capacity, size}.write_text(to_json(described(result, seat)));
  });
}
