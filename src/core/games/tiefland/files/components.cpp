// Reading a component set.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

constexpr NameList<3> kPlayerCountKeys{"two_players", "three_players", "four_players"};
constexpr int kMaxStartingFences = 16;

// Reads the entry of every player count, so that one check covers them all, and ends on this
// game's.
void for_player_counts(const Components& c, const Reader& table, auto&& read) {
  for (int i = 1; i <= 3; ++i) read(table[kPlayerCountKeys[(c.players - 2 + i) % 3]]);
}

Gaps read_pasture(const Reader& spaces) {
  return border(static_cast<Spaces>(spaces.name_set(kSpaceNames)));
}

void read_player(Components& c, const Reader& player) {
  for (const auto& [farmer, value] : numbered(player["farmers"].list(kFarmers, kFarmers))) {
    c.farmers[farmer] = value.byte(1, kMaxPoints - kTokenPoints - kLaborers);
    value.require(farmer == 0 || c.farmers[farmer] > c.farmers[farmer - 1], "the values must rise");
  }
  c.starting_coins = player["coins"].integer(0, 100);
  c.later_seat_coins = player["later_seat_coins"].integer(0, 100);
  c.starting_cards = player["cards"].integer(0, kMaxAmount);
  c.hand_limit = player["hand_limit"].integer(0, kMaxCards);
  c.first_laborer = static_cast<Action>(player["first_laborer"].choice(kActionNames));
  const Reader pasture = player["pasture"];
  c.starting_fences = read_pasture(pasture);
  pasture.require(popcount(c.starting_fences) <= kMaxStartingFences, "it may take at most ",
                  kMaxStartingFences, " fences");
  const Reader sheep = player["sheep"];
  c.starting_sheep = sheep.integer(0, kSpaces);
  sheep.require(c.starting_sheep <= popcount(enclosure(c.starting_fences, 0)),
                "the starting pasture has no room for so many");
}

void read_resource_cards(Components& c, const Reader& table) {
  for (int resource = 0; resource < kResources; ++resource) {
    c.cards +=
        Cards::of(resource, table[kResourceNames[resource]].integer(0, kMaxCards / kResources));
  }
  c.display_size = table["display"].integer(0, kMaxAmount);
}

void read_flood(Components& c, const Reader& flood) {
  for (const int back : {0, 1}) {
    std::array<int, kMaxFloodValue + 1> counts{};
    const Reader cards = flood[back == 0 ? "low_cards" : "high_cards"];
    for (const Reader& card : cards.list(0, kFloodCardsPerBack)) {
      ++counts[card.integer(1, kMaxFloodValue)];
    }
    int index = kFloodCardsPerBack * back;
    for (int value = 1; value <= kMaxFloodValue; ++value) {
      cards.require(counts[value] == 0 || c.flood_cards_of_value[value] == 0, "a ", value,
                    " is among the low cards too");
      for (int i = 0; i < counts[value]; ++i, ++index) {
        c.flood_values[index] = value;
        c.flood_cards_of_value[value] |= bit(index);
        c.flood_deck |= bit(index);
      }
    }
  }
  const Reader omits = flood["first_game_omits"];
  u16& alike = c.flood_cards_of_value[omits.integer(1, kMaxFloodValue)];
  if (omits.require(alike != 0, "no flood card has this value") && c.first_game) {
    c.flood_deck ^= bit(highest_bit(alike));
    alike &= c.flood_deck;
  }
  flood.require(popcount(c.flood_deck) >= kStages * kSeaSpaces, "a game needs ",
                kStages * kSeaSpaces, " flood cards");
}

void read_dike(Components& c, const Reader& root) {
  for (const Reader& width : root["dike"]["segments"].list(1, kMaxSegments)) {
    c.dike_width[c.segments + 1] = c.dike_width[c.segments] + width.integer(1, 12);
    ++c.segments;
  }
  for_player_counts(c, root["construction_yard"],
                    [&](const Reader& size) { c.yard_size = size.integer(1, kMaxAmount); });
}

void read_dike_track(Components& c, const Reader& root) {
  for (const Reader& token :
       root["progress_tokens"].named_list(0, kMaxProgressTokens, c.token_names)) {
    c.token_effects[c.progress_tokens++] = read_token_effects(token["effects"]);
  }
  const Reader track = root["dike_track"];
  c.last_step = track["last_step"].integer(1, kMaxCount);
  c.lap_step = track["lap_step"].integer(0, c.last_step);
  for (const auto& [space, step] :
       numbered(track["token_steps"].list(c.progress_tokens, c.progress_tokens))) {
    c.token_steps[space] = step.byte(1, c.last_step);
    step.require(space == 0 || c.token_steps[space] > c.token_steps[space - 1],
                 "the steps must rise");
  }
}

void read_value_track(Components& c, const Reader& track) {
  for (const Reader& value : track["dike"].list(1, kMaxValues)) {
    c.dike_value[c.values++] = value.byte(0, kMaxAmount);
  }
  for (const auto& [space, value] : numbered(track["sheep"].list(c.values, c.values))) {
    c.sheep_value[space] = value.byte(0, kMaxAmount);
  }
  c.starting_value = track["start"].integer(0, c.values - 1);
}

void read_market(Components& c, const Reader& market) {
  for_player_counts(c, market, [&](const Reader& rows) {
    c.market_rows = 0;
    c.market_spaces = c.market_sheep = {};
    for (const Reader& row : rows.list(1, kMarketRows)) {
      c.market_spaces[c.market_rows] = row["spaces"].byte(1, kMarketSpaces);
      c.market_sheep[c.market_rows] = row["sheep"].byte(0, c.market_spaces[c.market_rows]);
      ++c.market_rows;
    }
  });
}

// Counts an icon in each entry from `first` on.
void uncover_from(int first, const Reader& name, std::span<u64> icons, std::span<u8> laborers) {
  const int icon = name.choice(kIconNames);
  for (std::size_t i = first; i < icons.size(); ++i) {
    if (icon == kLaborerIcon) {
      ++laborers[i];
    } else {
      icons[i] += Perks::of(Perks::kIncome + icon, 1);
    }
  }
}

void read_income(Components& c, const Reader& income) {
  c.stock = income["fences"].integer(0, kMaxStock);
  c.fences = popcount(c.starting_fences) + c.stock;
  for (const Reader& icon : income["base"].list(0, 5)) {
    uncover_from(0, icon, c.fence_income, c.fence_laborers);
    icon.require(c.fence_laborers[0] == 0, "a laborer is no base income");
  }
  for (const Reader& section : income["fence_sections"].list(0, 10)) {
    uncover_from(section["fences"].integer(1, c.stock), section["icon"], c.fence_income,
                 c.fence_laborers);
  }
  int built = 0;
  for (const Reader& icon : income["buildings"].list(kMaxBuildings, kMaxBuildings)) {
    uncover_from(++built, icon, c.building_income, c.building_laborers);
  }
}

void read_farmyard_row(const Reader& text, int row, std::array<Spaces, kTerrains>& terrain) {
  const std::string marks = text.diagram_row("-_");
  const std::vector<std::string_view> spaces = split(marks, " ");
  const bool fits = spaces.size() == kColumns && marks.find_first_not_of(" .BTL") == marks.npos;
  if (!text.require(fits, "expected five spaces, each of '.', B, T or L")) return;
  for (int column = 0; column < kColumns; ++column) {
    for (const char letter : spaces[column]) {
      terrain[std::string_view(".BTL").find(letter)] |= bit(kRows * column + row);
    }
  }
}

void read_farmyards(Components& c, const Reader& list) {
  for (const Reader& farmyard : list.named_list(c.players, kMaxFarmyards, c.farmyard_names)) {
    const Reader pasture = farmyard.optional("pasture");
    const Gaps fences = pasture.present() ? read_pasture(pasture) : c.starting_fences;
    pasture.require(popcount(fences) == popcount(c.starting_fences), "it takes ",
                    counted(popcount(fences), "fence"), ", and player.pasture takes ",
                    popcount(c.starting_fences));
    pasture.require(popcount(enclosure(fences, 0)) >= c.starting_sheep,
                    "it has no room for the starting sheep");
    c.farmyard_fences[c.farmyards] = fences;
    std::array<Spaces, kTerrains>& terrain = c.terrain[c.farmyards++];
    terrain[kAnyTerrain] = kAllSpaces;
    for (const auto& [row, text] : numbered(farmyard["rows"].list(kRows, kRows))) {
      read_farmyard_row(text, row, terrain);
    }
  }
}

std::array<Terrain, 2> read_terrains(const Reader& field) {
  const auto read = [](const Reader& name) {
    return static_cast<Terrain>(name.choice(kTerrainNames));
  };
  if (field.kind() != Value::Kind::kList) {
    const Terrain only = read(field);
    return {only, only};
  }
  const std::vector<Reader> names = field.list(2, 2);
  const std::array both{read(names[0]), read(names[1])};
  field.require(both[0] != both[1] && std::min(both[0], both[1]) != kAnyTerrain,
                "expected two of bushes, tree and lake");
  return both;
}

Tile read_tile(const Reader& table) {
  Tile tile;
  tile.stack = static_cast<Stack>(table["stack"].choice(kStackNames));
  tile.level = table["level"].byte(0, kMaxPoints);
  const Reader cost = table["cost"];
  tile.cost = read_cards(cost, kMaxCost);
  tile.coins = cost.optional("coins").byte(0, kMaxAmount);
  tile.terrains = read_terrains(table["terrain"]);
  tile.vp = static_cast<i8>(table["vp"].integer(-100, 100));
  tile.effects = read_tile_effects(table["effects"], tile.is_building());
  return tile;
}

void read_tiles(Components& c, const Reader& root) {
  const std::vector<Reader> tiles = root["tiles"].named_list(0, kMaxTiles, c.tile_names);
  for (const Reader& table : tiles) c.tiles[c.tile_count++] = read_tile(table);
  const Reader display = root["tile_display"];
  c.face_up.fill(display["face_up"].integer(0, kMaxTiles));
  c.face_up[kStormStack] = c.players + display["extra_storm_tiles"].integer(0, kMaxTiles);
}

}  // namespace

void read_components(Components& c, const Reader& components) {
  read_player(c, components["player"]);
  read_resource_cards(c, components["resource_cards"]);
  read_flood(c, components["flood"]);
  read_dike(c, components);
  read_dike_track(c, components);
  read_value_track(c, components["value_track"]);
  read_market(c, components["sheep_market"]);
  read_income(c, components["income"]);
  read_farmyards(c, components["farmyards"]);
  read_tiles(c, components);
  derive_tables(c, components);
}

}  // namespace lowlands::tiefland
