// A position as a table, and back.
#include "lowlands/games/tipperary/files/diagram.hpp"
#include "lowlands/games/tipperary/rules/bitboard.hpp"
#include "lowlands/games/tipperary/text/words.hpp"

namespace lowlands::tipperary {
namespace {

Value number_or_null(u8 number) { return number == kNone ? Value() : Value(number); }

Value write_player(const Components& c, const State& state, int seat) {
  const Player& player = state.players[seat];
  Value entry = Value::table();
  if (c.any_seat_has_any_hometown)
    entry.set("hometown", name_or_null(c.hometown_names, hometown_of(c, state, seat)));
  entry.set("side", name_or_null(kSideNames, player.side));
  entry.set("display", write_diagram(diagram_of(player.display)));
  entry.set("barrel", player.barrel);
  entry.set("towers", player.towers);
  return entry;
}

Value write_cell(Cell cell) { return Value::list({cell.x(), cell.y()}); }

Value write_flocks(const Display& display) {
  const Frame frame(display);
  Value flocks = Value::list();
  Value cells = Value::list();
  for_each_flock(
      display, display.pastures(),
      [&](int line, u64 bits) {
        for (const int index : Bits(bits)) cells.push(write_cell(frame.cell(line, index)));
      },
      [&](int sheep) {
        flocks.push(Value::table({{"sheep", sheep}, {"cells", cells}}));
        cells = Value::list();
      });
  return flocks;
}

Value write_rectangle(const Rectangle& rectangle) {
  const bool empty = rectangle.area() == 0;
  return Value::table({{"x", empty ? 0 : rectangle.corner.x()},
                       {"y", empty ? 0 : rectangle.corner.y()},
                       {"width", rectangle.width},
                       {"height", rectangle.height}});
}

Value write_derived_player(const Components& c, const State& state, int seat) {
  const Player& player = state.players[seat];
  const Display& display = player.display;
  const bool laid = player.side != kNone;
  const Rectangle bounds{display.low, display.width(), display.height()};
  return Value::table({
      {"hometown", name_or_null(c.hometown_names, hometown_of(c, state, seat))},
      {"area", state.wheel == kNone ? Value() : Value(area_of(c, state, seat))},
      {"whiskey", c.whiskey_track[player.barrel].points},
      {"bounds", write_rectangle(laid ? bounds : Rectangle{})},
      {"largest_rectangle", write_rectangle(largest_rectangle(display))},
      {"flocks", write_flocks(display)},
      {"surroundings",
       laid ? Value::list_of(hometown(c, state, seat).surroundings, write_cell) : Value::list()},
  });
}

Value write_derived(const Components& c, const State& state) {
  const bool in_hand = state.choice != kNone || state.bonus_tile != kNone;
  const Value held = in_hand ? write_diagram(diagram_of(piece(c, state, state.choice))) : Value();
  return Value::table({{"rounds", c.rounds},
                       {"bag_holder", bag_holder(c, state)},
                       {"sheep_supply", state.sheep_supply},
                       {"tower_supply", state.tower_supply},
                       {"piece", held},
                       {"seats", write_seats(c, state, write_derived_player)}});
}

Value write_turn(const Components& c, const State& state) {
  Value turn = Value::table();
  if (state.choice != kNone) {
    turn.set("tile", c.tile_names[chosen_tile(c, state, state.choice)]);
    turn.set("flipped", is_flipped(state.choice));
    turn.set("turned", degrees(state.choice));
  }
  if (state.bonus_tile != kNone) {
    turn.set("bonus_tile", c.bonus_names[state.bonus_tile]);
  }
  if (state.row != kNone) turn.set("row", state.row - kOrigin);
  if (state.sheep_owed > 0) turn.set("sheep_owed", state.sheep_owed);
  if (state.sheep_at_once > 0) turn.set("sheep_at_once", state.sheep_at_once);
  if (state.bonus_tiles_owed > 0) turn.set("bonus_tiles_owed", state.bonus_tiles_owed);
  return turn;
}

// A diagram needs no coordinates: its hometown says where it lies.
Display read_display(const Reader& field, const HometownSide& hometown) {
  const Diagram diagram = read_diagram(field, {kAnySpace, false}, kHometownSize, kMaxSpaces);
  const auto first = std::ranges::find(diagram, kInnerTown, &Mark::space);
  Display display{};
  if (diagram.empty() || !field.require(first != diagram.end(), "there is no hometown (H)")) {
    return display;
  }
  const Cell anchor = hometown.display.showing(kInnerTown).front();
  for (const Mark& mark : diagram) {
    const int x = anchor.x() + mark.x - first->x;
    const int y = anchor.y() + mark.y - first->y;
    if (!field.require(std::max(std::abs(x), std::abs(y)) <= kOrigin,
                       "it reaches further than the tiles allow")) {
      return {};
    }
    display.add(Cell::at(x, y), mark.space);
  }
  const bool possible =
      field.require(display.has_possible_box(), "no hometown and tiles make this shape");
  return possible ? display : Display{};
}

// A seat that has a side and names no hometown has the one of its own number.
void read_hometown(const Components& c, const Reader& entry, State& state, int seat) {
  const Reader name = entry.optional("hometown");
  if (const int fixed = c.fixed_hometowns[seat]; fixed != kNone) {
    name.require(name.choice_or(fixed, c.hometown_names) == fixed, "in this game the seat has ",
                 c.hometown_names[fixed]);
  } else if (name.present() || entry.optional("side").present()) {
    state.dealt_hometowns[seat] = 1 + name.choice_or(seat, c.hometown_names);
  }
}

void read_players(const Components& c, const Reader& field, State& state) {
  int sheep = 0;
  int towers = 0;
  for (const auto& [seat, entry] : numbered(field.list(c.players, c.players))) {
    Player& player = state.players[seat];
    read_hometown(c, entry, state, seat);
    if (const Reader side = entry.optional("side"); side.present()) {
      player.side = side.choice(kSideNames);
      player.display = read_display(entry["display"], hometown(c, state, seat));
      player.flock = largest_flock(player.display);
    } else {
      const Reader display = entry.optional("display");
      display.require(display.list(0, kCoordinates).empty(), "a display needs a side");
    }
    player.barrel = entry.optional("barrel").byte(0, c.last_whiskey_space());
    player.towers = entry.optional("towers").byte(0, c.towers);
    sheep += player.display.count(kWoodenSheep);
    towers += player.towers + player.display.count(kTower);
  }
  // `validate` reports a shortfall.
  state.sheep_supply = std::max(c.wooden_sheep - sheep, 0);
  state.tower_supply = std::max(c.towers - towers, 0);
}

void read_areas(const Components& c, const Reader& field, State& state) {
  for (const auto& [area, entry] : numbered(field.list(kAreas, kAreas))) {
    for (const Reader& name : entry.list(0, 2)) {
      add_tile(state.areas[area], name.choice(c.tile_names));
    }
  }
}

// A display does not say which tiles it is made of, so take them to be the first of the set.
void assume_bag(const Components& c, State& state) {
  for (const Area& area : state.areas) {
    for (const u8 tile : area) {
      if (tile != kNone) state.take_from_bag(tile);
    }
  }
  int placed = 0;
  for (int seat = 0; seat < c.players; ++seat) placed += tiles_placed(c, state, seat);
  for (int tile = 0; tile < kMaxTiles && placed > 0; ++tile) {
    placed -= state.in_bag(tile);
    state.take_from_bag(tile);
  }
}

void read_bag(const Components& c, const Reader& field, State& state) {
  if (!field.present()) return assume_bag(c, state);
  const std::vector<std::string>& names = c.tile_names;
  state.bag = {};
  for (const Reader& name : field.list(0, kMaxTiles)) {
    const int tile = name.choice(names);
    name.require(!state.in_bag(tile), quote(names[tile]), " is listed twice");
    state.put_in_bag(tile);
  }
}

void read_bonus_pile(const Components& c, const Reader& field, State& state) {
  if (field.present()) {
    state.bonus_pile = {};
    for (const auto& [kind, count] : field.entries(c.bonus_names)) {
      state.bonus_pile[kind] = count.byte(0, c.bonus_kinds[kind].count);
    }
  } else if (state.bonus_tile != kNone && state.bonus_pile[state.bonus_tile] > 0) {
    --state.bonus_pile[state.bonus_tile];
  }
}

void read_turn(const Components& c, const Reader& turn, State& state) {
  if (const Reader name = turn.optional("tile"); name.present()) {
    const int tile = name.choice(c.tile_names);
    const Reader turned = turn.optional("turned");
    const int angle = turned.integer(0, 270);
    turned.require(angle % 90 == 0, "expected 0, 90, 180 or 270, found ", angle);
    const int orientation = 4 * turn.optional("flipped").boolean() + angle / 90;
    if (name.require(state.wheel != kNone && state.turn != kNone, "no seat has an area") &&
        name.require(hometown_of(c, state, state.turn) != kNone,
                     "the seat has no hometown, and so no area")) {
      const Area& area = state.areas[area_of(c, state, state.turn)];
      name.require(area[0] == tile || area[1] == tile, "it is not in the seat's area");
      state.choice = kOrientations * (area[1] == tile) + orientation;
    }
  }
  state.bonus_tile = turn.optional("bonus_tile").choice_or(kNone, c.bonus_names);
  if (const Reader row = turn.optional("row"); row.present()) {
    state.row = row.integer(-kOrigin, kOrigin) + kOrigin;
  }
  state.sheep_owed = turn.optional("sheep_owed").byte(0, c.wooden_sheep);
  state.sheep_at_once = turn.optional("sheep_at_once").byte(0, c.wooden_sheep);
  state.bonus_tiles_owed = turn.optional("bonus_tiles_owed").byte(0, c.bonus_tiles);
}

}  // namespace

Value Game::write(const View& view) const {
  const State& state = view.known;
  const auto tiles = [this](const Area& area) { return name_list(area, c_.tile_names); };
  Value bag = Value::list();
  for (int tile = 0; tile < std::ssize(c_.tiles); ++tile) {
    if (state.in_bag(tile)) bag.push(c_.tile_names[tile]);
  }
  Value pile = Value::table();
  for (int kind = 0; kind < std::ssize(c_.bonus_kinds); ++kind) {
    pile.set(c_.bonus_names[kind], state.bonus_pile[kind]);
  }
  return Value::table({{"round", state.round},
                       {"phase", kPromptNames[static_cast<int>(state.prompt)]},
                       {"seat", number_or_null(state.turn)},
                       {"wheel", number_or_null(state.wheel)},
                       {"marker_holder", number_or_null(state.marker)},
                       {"areas", Value::list_of(state.areas, tiles)},
                       {"bag", std::move(bag)},
                       {"bonus_pile", std::move(pile)},
                       {"seats", write_seats(c_, state, write_player)},
                       {"turn", write_turn(c_, state)},
                       {"derived", write_derived(c_, state)}});
}

State Game::read(const Reader& reader, int /*seat*/) const {
  State state = initial();
  state.round = reader["round"].byte(1, c_.rounds);
  state.prompt = Prompt(reader.optional("phase").choice_or(int(Prompt::kTile), kPromptNames));
  state.turn = reader.optional("seat").integer_or(kNone, 0, c_.players - 1);
  if (state.turn == kNone && state.prompt != Prompt::kOver) state.turn = bag_holder(c_, state);
  state.wheel = reader.optional("wheel").integer_or(kNone, 0, kAreas - 1);
  state.marker = reader.optional("marker_holder").integer_or(kNone, 0, c_.players - 1);
  read_areas(c_, reader["areas"], state);
  read_bag(c_, reader.optional("bag"), state);
  read_players(c_, reader["seats"], state);
  read_turn(c_, reader.optional("turn"), state);
  read_bonus_pile(c_, reader.optional("bonus_pile"), state);
  reader.optional("derived");
  return state;
}

}  // namespace lowlands::tipperary
