// Rule options as the C interface spells them: "name=7,other=true,names=a;b".
#pragma once

#include <charconv>
#include <string_view>

#include "lowlands/base/errors.hpp"
#include "lowlands/base/value.hpp"

namespace lowlands::boundary {

inline Value option_value(std::string_view text) {
  if (text.find(';') != std::string_view::npos) {
    return Value::list_of(split(text, ";"), option_value);
  }
  if (const std::string word = loose(text); word == "true" || word == "false")
    return word == "true";
  i64 number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  // 3.0 is 3.
  const std::string_view rest = text.substr(end - text.data());
  const bool is_whole =
      rest.empty() || (rest[0] == '.' && rest.find_first_not_of('0', 1) == std::string_view::npos);
  if (failure == std::errc() && is_whole) return number;
  return text;
}

inline Value parse_options(std::string_view text) {
  Value options = Value::table();
  const std::string plain = with_plain_blanks(text);
  for (const std::string_view part : split(plain, ",")) {
    const std::size_t equals = part.find('=');
    if (equals == 0 || equals == std::string_view::npos) {
      throw Error(cat("an option is name=value, not ", quote(part)));
    }
    options.set(trimmed(part.substr(0, equals)), option_value(trimmed(part.substr(equals + 1))));
  }
  return options;
}

}  // namespace lowlands::boundary
