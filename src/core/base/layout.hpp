// Descriptions of flat memory for NumPy: a state's members.
#pragma once

#include <type_traits>

#include "lowlands/base/value.hpp"

namespace lowlands {

// The type of a member: a NumPy type code, {"of", "length"} for an array, or a struct's layout.
template <class T>
Value describe_type() {
  if constexpr (std::is_enum_v<T>) {
    return describe_type<std::underlying_type_t<T>>();
  } else if constexpr (std::is_integral_v<T>) {
    return cat(std::is_signed_v<T> ? 'i' : 'u', sizeof(T));
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    return Value::table(
        {{"of", describe_type<typename T::value_type>()}, {"length", std::tuple_size_v<T>}});
  } else {
    return layout_of(T{});
  }
}

// `names` lists the members, with commas between. `shown_as` gives some of them another name.
template <class Struct, class... T>
Value describe_struct(const Struct& whole, const Value& shown_as = {}, std::string_view names = "",
                      const T&... members) {
  Value listed = Value::list();
  const std::vector<std::string_view> own_names = split(names, ",");
  [[maybe_unused]] const auto add = [&](const void* member, const Value& type) {
    const std::string_view name = own_names[listed.items().size()];
    const Value* other = shown_as.find(name);
    const auto offset = static_cast<const char*>(member) - reinterpret_cast<const char*>(&whole);
    listed.push(
        Value::table({{"name", other ? *other : Value(name)}, {"offset", offset}, {"type", type}}));
  };
  (add(&members, describe_type<T>()), ...);
  return Value::table({{"size", sizeof(Struct)}, {"members", listed}});
}

// `LOWLANDS_LAYOUT(Farm, sheep, coins)` defines `layout_of(Farm{})`. It stands in the struct's own
// namespace, after the layouts of the structs that it holds.
#define LOWLANDS_LAYOUT(Struct, ...)                                              \
  static Value layout_of(const Struct& /*kind*/, const Value& shown_as = {}) {    \
    struct Members : Struct {                                                     \
      Value describe(const Value& others) const {                                 \
        return describe_struct<Struct>(*this, others, #__VA_ARGS__, __VA_ARGS__); \
      }                                                                           \
    };                                                                            \
    return Members{}.describe(shown_as);                                          \
  }

}  // namespace lowlands
