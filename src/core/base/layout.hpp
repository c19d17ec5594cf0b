// Descriptions of flat memory for NumPy: a state's members.
#pragma once

#include <array>
#include <type_traits>

#include "lowlands/base/text.hpp"
#include "lowlands/base/value.hpp"

namespace lowlands {

// The type of a member: a NumPy type code, or {"of", "length"} for an array. `record` stands for
// the struct at the bottom of it, if there is one.
template <class T>
Value describe_type(const Value& record) {
  if constexpr (std::is_enum_v<T>) {
    return describe_type<std::underlying_type_t<T>>(record);
  } else if constexpr (std::is_integral_v<T>) {
    return cat(std::is_signed_v<T> ? 'i' : 'u', sizeof(T));
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    return Value::table(
        {{"of", describe_type<typename T::value_type>(record)}, {"length", std::tuple_size_v<T>}});
  } else {
    return record.is_null() ? Value(cat('V', sizeof(T))) : record;
  }
}

// describe_struct<State>({member("round", &State::round), member("farms", &State::farms, farm)}),
// where `farm` came from describe_struct<Farm>.
template <class Struct, class T>
Value member(std::string_view name, T Struct::* pointer, const Value& record = {}) {
  const Struct instance{};
  const auto offset = reinterpret_cast<const char*>(&(instance.*pointer)) -
                      reinterpret_cast<const char*>(&instance);
  return Value::table({{"name", name}, {"offset", offset}, {"type", describe_type<T>(record)}});
}

template <class Struct>
Value describe_struct(std::initializer_list<Value> members) {
  return Value::table({{"size", sizeof(Struct)}, {"members", Value::list(members)}});
}

}  // namespace lowlands
