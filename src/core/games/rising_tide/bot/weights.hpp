// The evaluation's weights, in water cubes. An evolution strategy adjusted them to the `greedy`
// bot's results, mostly in two-player games.
#pragma once

namespace lowlands::rising_tide {

struct Weights {
  // The forecast. Water costs more once less than `margin` is left in the supply.
  float discount = 0.87F;
  float margin = 12.0F;
  float margin_decay = 1.4F;
  float alarm = 0.079F;
  float unwanted_water = 0.051F;
  float crowding_water = 0.067F;
  float population_at_risk = 1.7F;
  float population_lost = 2.0F;

  // What pays beyond the forecast, at the start of a game.
  float station = 4.1F;
  float port = 2.4F;
  float role_port = 2.7F;
  float dike = 0.48F;
  float sea_dike = 0.84F;
  float closed_sea = 1.7F;
  float near_water = 0.18F;

  // Cards and objectives.
  float card = 0.24F;
  float event = 1.2F;
  float urgency = 0.53F;
  float unbuilt = 8.5F;
  float first_cards = 1.0F;
  float last_cards = 4.1F;
  float spare_card = 0.24F;
  float shortage = 7.5F;
  float shortage_slope = 0.28F;
  float traded_share = 0.37F;
  float journey = 0.91F;
  float early_journey = 0.11F;
  float trader_near = 0.11F;
  float traders_meet = 0.2F;
  float missing_population = 4.5F;
  float population_card = 1.2F;
  float missing_room = 1.5F;
  float missing_dryness = 0.4F;
  float last_dryness = 1.4F;
  float missing_building = 8.3F;
  float building_card = 2.0F;
  float errand = 0.32F;

  // The strategy did not adjust the rest. An event is worth `event` times its sort's number.
  float pawn_event = 1.5F;
  float card_event = 4;
  float board_event = 2.5F;
  // The lead that gives a move e times the search's attention, and the cost of an early event.
  float prior_scale = 1.5F;
  float untimely = 6;
  // The log-odds of a win are a line in the value, fitted to how the games of `greedy` ended.
  float win_slope = 0.038F;
  float win_intercept = 2;
};
inline constexpr Weights kWeights;

}  // namespace lowlands::rising_tide
