// What the learned evaluation sees of a position. Any change here, or in the prospects and the
// goals behind it, needs new weights.
#include "lowlands/base/flatten.hpp"
#include "lowlands/games/tipperary/bot/prospects.hpp"
#include "lowlands/games/tipperary/game.hpp"
#include "lowlands/kit/evaluator.hpp"

namespace lowlands::tipperary {
namespace {

// Stage 0 is left to positions in which every seat is settled, so that it has its own sharpness.
constexpr int kStageOfWaiting = 1;
constexpr int kStageOfLastBonusTile = 2;

// The feature that each kind of site wants.
constexpr std::array<Space, Prospects::kKinds> kWanted{
    kDistillery, kGrainField, kDistillery, kGrainField, kRuin, kRuin, kBog};

// The tiles that a seat may get next.
struct Offer {
  // Once the wheel has stopped, a seat that has yet to place knows its area.
  Offer(const Components& c, const State& state, int seat, const Means& means)
      : is_known(state.wheel != kNone && means.tiles > c.rounds - state.round) {
    for (int area = 0; area < kAreas && means.tiles > 0; ++area) {
      u64 shown = 0;
      int largest = 0;
      for (const u8 tile : state.areas[is_known ? area_of(c, state, seat) : area]) {
        if (tile == kNone) continue;
        shown |= c.tiles[tile].features;
        largest = std::max<int>(largest, c.tiles[tile].shapes[0].size);
      }
      for (int space = kDoublePasture; space <= kBog; ++space) {
        areas_with[space] += has_bit(shown, space);
      }
      spaces += largest;
    }
  }

  bool is_known;
  std::array<int, kBog + 1> areas_with{};
  int spaces = 0;
};

void list_signed(const char* name, float points, auto& out) {
  constexpr float kStepsOfPoint = 12;
  const auto steps = static_cast<int>(kStepsOfPoint * points);
  out.count(name, steps, 255);
  out.count(name, -steps, 255);
}

void list_gaps(const Gaps& gaps, auto& out) {
  out.count("sides of gaps", gaps.sides, 56);
  out.count("corners", gaps.corners, 12);
  out.count("narrow gaps", gaps.narrow, 12);
  out.steps("channels", gaps.channels, 4);
  out.steps("dead ends", gaps.dead_ends, 4);
  out.steps("holes", gaps.holes, 4);
  out.steps("groups of gaps", gaps.groups, 6);
  out.steps("lone gaps", gaps.lone, 4);
}

void list_area(const Prospects& own, const Means& means, auto& out) {
  for (const auto& areas : own.areas) {
    for (const float area : areas) list_signed("area by luck", area - own.area, out);
  }
  const float spaces = static_cast<float>(own.spaces) + means.tile_size * means.tiles;
  out.real("spaces at the end", spaces, 48, 80);
  out.real("spaces lost", spaces - own.area, 0, 24);
  out.count("spaces outside the goal", own.wasted, 16);
  out.one_hot("shorter side", own.shorter_side - 5, 4);
  out.one_hot("longer side", own.longer_side - 6, 6);
  out.count("tips", own.tips, 6);
  list_gaps(own.around, out);
  list_gaps(own.in_goal, out);
  out.steps("gaps in the goal", own.in_goal.all - means.singles(), 16);
  out.steps("holes without a piece", own.in_goal.holes - means.singles(), 3);
  out.steps("groups without a piece", own.in_goal.groups - means.singles() - means.tiles + 2, 5);
  list_gaps(own.unexplored, out);
  out.flag("explored", own.points > 0 && own.unexplored.all == 0);
  out.steps("unexplored", own.unexplored.all, 12);
  out.steps("unexplored without a piece", own.unexplored.all - means.singles(), 4);
  out.steps("unexplored outside the goal", own.unexplored_outside_goal, 3);
}

void list_sites(const Sites& sites, auto& out) {
  out.steps("sites", sites.open(), 6);
  out.steps("sites in the goal", sites.in_goal, 4);
  out.steps("sites in corners", sites.in_corners, 2);
  out.flag("site for a bonus tile", sites.for_bonus_tile > 0);
}

void list_flocks(const Prospects& own, auto& out) {
  for (const FlockProspects& flock : own.flocks) {
    out.count("sheep of the flock", flock.sheep, 20);
    list_sites(flock.rim, out);
    out.steps("meadows by the flock", flock.meadows, 3);
    out.steps("meadows further on", flock.next_meadows, 2);
    out.steps("open spaces further on", flock.next_open, 3);
    out.steps("sheep past a meadow", flock.by_meadow, 6);
    out.steps("sheep past an open space", flock.by_open_space, 6);
    out.steps("sheep past two spaces", flock.by_two_spaces, 6);
  }
  out.steps("lead over the next flock", own.flocks[0].sheep - own.flocks[1].sheep, 6);
  out.count("other sheep", own.sheep - own.flocks[0].sheep, 12);
  out.steps("meadows", own.meadows, 3);
}

void list_features(const Components& c, const State& state, const Prospects& own,
                   const Offer& offer, auto& out) {
  for (int kind = 0; kind < Prospects::kKinds; ++kind) {
    const Sites& sites = own.sites[kind];
    list_sites(sites, out);
    out.steps("areas that suit a site", sites.open() > 0 ? offer.areas_with[kWanted[kind]] : 0, 4);
  }
  for (const int count : own.exposed) out.steps("exposed features", count, 4);
  for (const Space space : {kDoublePasture, kGrainField, kDistillery, kRuin, kBog}) {
    const auto& tiles = c.tiles_with[space];
    out.count("areas with a feature", offer.areas_with[space], kAreas);
    out.count("tiles in the bag with a feature",
              popcount(tiles[0] & state.bag[0]) + popcount(tiles[1] & state.bag[1]), 24);
  }
  out.count("spaces on offer", offer.spaces - 3 * kAreas, 3 * kAreas);
  out.flag("knows its area", offer.is_known);
}

void list_pieces(const Components& c, const State& state, int seat, const Means& means, auto& out) {
  const int barrel = state.players[seat].barrel;
  const WhiskeySpace& here = c.whiskey_track[barrel];
  out.steps("barrel", barrel, 8);
  for (const int ahead : {1, 2}) {
    const WhiskeySpace& next = c.whiskey_track[std::min(barrel + ahead, c.last_whiskey_space())];
    out.count("points for more whiskey", next.points - here.points, 12);
    out.flag("sheep for more whiskey", next.sheep_so_far > here.sheep_so_far);
  }
  out.steps("towers", means.towers, 5);
  out.steps("bonus tiles owed", means.bonus_tiles, 2);
  out.steps("sheep owed", seat == state.turn ? state.sheep_owed : 0, 2);
  out.steps("lack of towers", 4 - state.tower_supply, 4);
  out.steps("lack of bonus tiles", 4 - state.bonus_pile_size(), 4);
  out.steps("lack of sheep", 4 - state.sheep_supply, 4);
  out.steps("tiles to come", means.tiles, Game::kStagesOfNetwork - 1 - kStageOfLastBonusTile);
  out.steps("players", c.players - kMinPlayers, kMaxPlayers - kMinPlayers);
}

// What the race for the Largest Flock marker needs of every seat.
struct Race {
  Race(const Components& c, const State& state) {
    int most_tiles = 0;
    for (int seat = 0; seat < c.players; ++seat) {
      const Means means(c, state, seat);
      prospects[seat] = &prospects_of(c, state, seat, means);
      is_over = is_over && means.tiles + means.bonus_tiles == 0;
      most_tiles = std::max(most_tiles, means.tiles);
      // A flock gains about a sheep with each tile, give or take one.
      flocks[seat] = state.players[seat].flock + means.tiles;
      chances[seat] = static_cast<float>(flocks[seat]);
    }
    softmax(std::span(chances).first(c.players), square_root(std::max(most_tiles, 1)));
    for (int seat = 0; seat < c.players && is_over; ++seat) chances[seat] = state.marker == seat;
  }

  std::array<const Prospects*, kMaxPlayers> prospects{};
  std::array<int, kMaxPlayers> flocks{};
  PerSeat chances{};
  bool is_over = true;
};

void list_race(const Components& c, const State& state, const Race& race, int seat, auto& out) {
  int rival = seat == 0 ? 1 : 0;
  for (int other = rival; other < c.players; ++other) {
    if (other != seat && race.flocks[other] > race.flocks[rival]) rival = other;
  }
  const int lead = race.flocks[seat] - race.flocks[rival];
  const int tiles = tiles_placed(c, state, rival) - tiles_placed(c, state, seat);
  const FlockProspects& flock = race.prospects[rival]->flocks[0];
  out.steps("sheep ahead", lead, 6);
  out.steps("sheep behind", -lead, 6);
  out.real("chance of the marker", race.chances[seat], 0, 1);
  out.flag("holds the marker", state.marker == seat);
  out.one_hot("tiles more than the rival", tiles + 1, 3);
  out.steps("sites of the rival's flock", flock.rim.open(), 4);
  out.count("sheep that the rival could join", flock.by_meadow + flock.by_open_space, 6);
}

}  // namespace

[[LOWLANDS_FLATTEN]] void Game::list_inputs(const State& state, auto& out) const {
  const Race race(c_, state);
  for (int seat = 0; seat < c_.players; ++seat) {
    const Means means(c_, state, seat);
    const Prospects& own = *race.prospects[seat];
    const Player& player = state.players[seat];
    const int stage = race.is_over ? Baseline::kSettled
                      : means.tiles + means.bonus_tiles == 0
                          ? kStageOfWaiting
                          : std::min(kStageOfLastBonusTile + means.tiles, kStagesOfNetwork - 1);
    // A tile brings about a point in whiskey or stone circles, beside its sheep.
    const int points = race.flocks[seat] + c_.whiskey_track[player.barrel].points + means.tiles;
    const float marker = race.chances[seat] * static_cast<float>(c_.largest_flock_points);
    out.begin({stage, own.points + static_cast<float>(points) + marker});
    list_area(own, means, out);
    list_flocks(own, out);
    list_features(c_, state, own, Offer(c_, state, seat, means), out);
    list_pieces(c_, state, seat, means, out);
    list_race(c_, state, race, seat, out);
    out.end();
  }
}

}  // namespace lowlands::tipperary
