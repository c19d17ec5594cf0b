#include "json.hpp"

#include <charconv>
#include <cmath>
#include <sstream>
#include <unordered_set>

#include "lowlands/base/errors.hpp"

namespace lowlands::boundary {
namespace {

void append_utf8(std::string& text, u32 code) {
  const int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  // The first byte of several begins with a 1 for each of them.
  const u32 lead = following == 0 ? 0 : 0xFF00 >> (following + 1);
  text += static_cast<char>(lead | code >> (6 * following));
  for (int left = following - 1; left >= 0; --left) {
    text += static_cast<char>(0x80 | (code >> (6 * left) & 0x3F));
  }
}

class JsonReader {
 public:
  explicit JsonReader(std::string_view text) : whole_(text), rest_(text) {}

  Value whole() {
    take("\xEF\xBB\xBF");  // A byte order mark.
    Value tree = value(0);
    skip_blanks();
    if (!rest_.empty()) fail("expected the end");
    return tree;
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(cat("not valid JSON at byte ", whole_.size() - rest_.size(), ": ", cause));
  }

  std::string_view take_any_of(std::string_view letters) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_not_of(letters));
    rest_.remove_prefix(taken.size());
    return taken;
  }
  void skip_blanks() { take_any_of(" \t\r\n"); }
  bool take(std::string_view word) {
    const bool is_next = rest_.starts_with(word);
    if (is_next) rest_.remove_prefix(word.size());
    return is_next;
  }
  bool take_token(std::string_view token) {
    skip_blanks();
    return take(token);
  }
  void expect(std::string_view token) {
    if (!take_token(token)) fail(cat("expected ", token));
  }

  Value number() {
    const std::string digits(take_any_of("+-.0123456789Ee"));
    const char* const end = digits.data() + digits.size();
    i64 integer = 0;
    const auto [stop, failure] = std::from_chars(digits.data(), end, integer);
    if (failure == std::errc() && stop == end) return integer;
    // libc++ before 20 has no from_chars for a double.
    std::istringstream stream(digits);
    stream.imbue(std::locale::classic());
    double real = 0;
    if (!(stream >> real) || !stream.eof() || !std::isfinite(real)) fail("expected a value");
    return real;
  }

  u32 code_unit() {
    u32 unit = 0;
    const std::string digits(rest_.substr(0, 4));
    if (std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16).ptr -
            digits.data() !=
        4) {
      fail("expected four hexadecimal digits");
    }
    rest_.remove_prefix(4);
    return unit;
  }
  // A character past 0xFFFF is two surrogates, of ten bits each.
  u32 code_point() {
    const u32 first = code_unit();
    if (first >> 11 != 0xD800 >> 11) return first;
    const u32 second = first < 0xDC00 && take("\\u") ? code_unit() : 0;
    if (second >> 10 != 0xDC00 >> 10) fail("half of a surrogate pair");
    return 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF));
  }

  // After its opening quote.
  std::string text() {
    constexpr std::string_view kEscapes = "\"\\/bfnrt";
    std::string result;
    while (!take("\"")) {
      if (take("\\u")) {
        append_utf8(result, code_point());
        continue;
      }
      const bool is_escaped = take("\\");
      if (rest_.empty() || static_cast<u8>(rest_[0]) < ' ') fail("expected the end of the text");
      const std::size_t escape = kEscapes.find(rest_[0]);
      if (is_escaped && escape == std::string_view::npos) fail("an unknown escape");
      result += is_escaped ? "\"\\/\b\f\n\r\t"[escape] : rest_[0];
      rest_.remove_prefix(1);
    }
    return result;
  }

  // Calls `item` for each one up to the closing bracket.
  void items(std::string_view closing, const auto& item) {
    if (take_token(closing)) return;
    do item();
    while (take_token(","));
    expect(closing);
  }

  Value value(int depth) {
    if (depth > Value::kMaxDepth) fail(cat("nested more than ", Value::kMaxDepth, " deep"));
    if (++values_ > Value::kMaxValues) fail(cat("more than ", Value::kMaxValues, " values"));
    if (take_token("null")) return {};
    if (take("true")) return true;
    if (take("false")) return false;
    if (take("\"")) return text();
    if (take("[")) {
      Value list = Value::list();
      items("]", [&] { list.push(value(depth + 1)); });
      return list;
    }
    if (!take("{")) return number();
    Value table = Value::table();
    std::unordered_set<std::string> keys;
    items("}", [&] {
      expect("\"");
      const std::string key = text();
      if (!keys.insert(key).second) fail(cat("the key ", quote(key), " is given twice"));
      expect(":");
      table.set(key, value(depth + 1));
    });
    return table;
  }

  std::string_view whole_;
  std::string_view rest_;
  int values_ = 0;
};

}  // namespace

Value parse_json(std::string_view text) { return JsonReader(text).whole(); }

}  // namespace lowlands::boundary
