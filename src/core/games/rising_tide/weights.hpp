// The evaluation's weights, in water cubes. They were fitted by an evolution strategy to the
// `greedy` bot's results, mostly in two-player games.
#pragma once

namespace lowlands::rising_tide {

struct Weights {
  // The forecast. Water costs more once less than `margin` is left in the supply.
  float discount = 0.85F;
  float margin = 12.0F;
  float margin_decay = 1.5F;
  float alarm = 0.1F;
  float unwanted_water = 0.1F;
  float crowding_water = 0.05F;
  float population_at_risk = 2.0F;
  float population_lost = 3.0F;

  // What pays beyond the forecast, at the start of a game.
  float station = 3.0F;
  float port = 2.0F;
  float role_port = 3.0F;
  float dike = 0.4F;
  float sea_dike = 0.6F;
  float closed_sea = 2.0F;
  float near_water = 0.2F;

  // Cards and objectives.
  float card = 0.4F;
  float event = 1.0F;
  float urgency = 0.5F;
  float unbuilt = 6.0F;
  float first_cards = 1.0F;
  float last_cards = 3.0F;
  float spare_card = 0.3F;
  float shortage = 6.0F;
  float shortage_slope = 0.7F;
  float traded_share = 0.3F;
  float journey = 0.7F;
  float early_journey = 0.1F;
  float trader_near = 0.1F;
  float traders_meet = 0.3F;
  float missing_population = 4.0F;
  float population_card = 1.8F;
  float missing_room = 1.0F;
  float missing_dryness = 0.7F;
  float last_dryness = 2.0F;
  float missing_building = 6.0F;
  float building_card = 2.5F;
  float errand = 0.3F;
};
inline constexpr Weights kWeights;

}  // namespace lowlands::rising_tide
