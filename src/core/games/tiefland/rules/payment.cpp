// Paying a cost: first what laborers take off, then any pairs, then the rest in plain cards.
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

// One resource's part in whether a cost can be paid.
struct PaymentTerms {
  static constexpr int kImpossible = -64;

  i8 surplus;
  // How that changes with two cards fewer in hand, and with one resource fewer owed.
  i8 after_pair;
  i8 after_unit;
  bool plain;  // Its own cards are enough.
};

constexpr auto kPaymentTerms = [] {
  std::array<std::array<std::array<PaymentTerms, kPlenty + 1>, kMaxCost + 1>, 2> table{};
  for (int workshop = 0; workshop < 2; ++workshop) {
    for (int cost = 0; cost <= kMaxCost; ++cost) {
      for (int held = 0; held <= kPlenty; ++held) {
        const int now = surplus(held, cost, workshop);
        PaymentTerms& terms = table[workshop][cost][held];
        terms.surplus = now;
        terms.after_pair =
            held >= 2 ? surplus(held - 2, cost, workshop) - now : PaymentTerms::kImpossible;
        terms.after_unit =
            cost >= 1 ? surplus(held, cost - 1, workshop) - now : PaymentTerms::kImpossible;
        terms.plain = now >= 0;
      }
    }
  }
  return table;
}();

void end_payment(const Components& c, State& state) {
  state.pending = {};
  if (state.tile == kNone) return proceed(c, state);
  offer(state, Prompt::kSite, site_options(c, state));
}

}  // namespace

Cards plain_payment(const Farm& farm, Cards cost) {
  // A workshop saves half of its resource, rounded down.
  const u32 workshops = spread_three(farm.perks[Perks::kWorkshops]);
  return cost - Cards::with_total(cost.bytes >> 1 & workshops * 127);
}

u64 pay_options(const State& state) {
  const Farm& farm = state.farm();
  std::array<PaymentTerms, kResources> terms;
  int total = 0;
  bool plain = true;
  for (int resource = 0; resource < kResources; ++resource) {
    terms[resource] = kPaymentTerms[farm.perks.workshop(resource)][state.pending[resource]]
                                   [std::min(farm.hand[resource], kPlenty)];
    total += terms[resource].surplus;
    plain &= terms[resource].plain;
  }
  u64 options = 0;
  if (state.waivers() != 0) {
    for (int resource = 0; resource < kResources; ++resource) {
      options |= u64{total + terms[resource].after_unit + state.waivers() > 0} << resource;
    }
    return options_from(Prompt::kPay, Verb::kWaive, options);
  }
  for (int index = 0; index < 2 * kResources; ++index) {
    const auto [paid, owed] = kSubstitutions[index];
    options |= u64{total + terms[paid].after_pair + terms[owed].after_unit >= 0} << index;
  }
  return options_from(Prompt::kPay, Verb::kSubstitute, options) |
         options_from(Prompt::kPay, Verb::kPay, u64{plain});
}

void start_payment(const Components& c, State& state) {
  if (state.waivers() >= state.pending.total()) {
    state.waivers() = 0;
    return end_payment(c, state);
  }
  if (state.waivers() != 0 && popcount(state.pending.kinds()) == 1) {
    state.pending -= Cards::of(lowest_bit(state.pending.kinds()), state.waivers());
    state.waivers() = 0;
  }
  offer(state, Prompt::kPay, pay_options(state));
}

void pay(const Components& c, State& state, Move move) {
  if (is(move, Verb::kPay)) {
    spend(state, plain_payment(state.farm(), state.pending));
    return end_payment(c, state);
  }
  if (state.waivers() != 0) {
    state.pending -= Cards::of(subject_in(Verb::kWaive, move));
    --state.waivers();
  } else {
    const auto [paid, owed] = Substitution::of(move);
    spend(state, Cards::of(paid, 2));
    state.pending -= Cards::of(owed);
  }
  start_payment(c, state);
}

}  // namespace lowlands::tiefland
