// Travel Destinations and their sales.
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {

bool has_sale(const Components& c, const Farm& farm, int destination) {
  const Destination& place = c.destinations[destination];
  if (place.moor_sale >= 0 && moors_of(farm) != 0) return true;
  bool has = false;
  for (const Offer& offer : place.offers) {
    has |= covers(farm.stock.data(), c.bundles[offer.items].counts);
  }
  return has;
}

void travel(const Components& c, State& state, int destination) {
  state.farm().underway |= bit(destination);
  state.destination = static_cast<u8>(destination + 1);
  seek_vehicle(c, state, c.destinations[destination].size);
}

void offer_sales(const Components& c, const State& state, Moves& moves) {
  const Farm& farm = state.farm();
  const Destination& place = c.destinations[state.destination - 1];
  for (const Offer& offer : place.offers) {
    const bool has_items = covers(farm.stock.data(), c.bundles[offer.items].counts);
    moves.add_if(has_items && !has_bit(state.sold, offer.sale), offer.move);
  }
  if (place.moor_sale >= 0 && !has_bit(state.sold, place.moor_sale)) {
    moves.add_bits(move_of(Verb::kSellMoor), moors_of(farm));
  }
  moves.add_if(state.sold != 0, move_of(Verb::kDone));
}

void sell(const Components& c, State& state, Move move) {
  Farm& farm = state.farm();
  const Destination& place = c.destinations[state.destination - 1];
  if (verb_of(move) == Verb::kSellMoor) {
    remove_moor(c, farm, subject_of(move));
    receive(c, farm, kFood, place.moor_food);
    state.sold |= bit(place.moor_sale);
    return;
  }
  const Offer& offer = *std::ranges::find(place.offers, move, &Offer::move);
  const Bundle& items = c.bundles[offer.items];
  for (const int item : Bits(items.kinds)) {
    farm.stock[item] -= items.counts[item];
    if (item >= kGoods) state.supply[supply_of(item)] += items.counts[item];
    if (item == kGrainField || item == kFlaxField) farm.empty_land += items.counts[item];
  }
  receive(c, farm, kFood, offer.food);
  state.sold |= bit(offer.sale);
}

}  // namespace lowlands::arle
