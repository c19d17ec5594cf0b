#include "lowlands/base/text.hpp"

#include <algorithm>
#include <numeric>

#include "lowlands/base/letters.hpp"

namespace lowlands {
namespace {

constexpr bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) >> 6) == 2; }

constexpr char32_t kNotUtf8 = 0x110000;

struct Character {
  char32_t code;
  std::string_view bytes;
};

// Removes the first character from a text. A byte that begins none is taken alone, as kNotUtf8.
Character take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto taken = [&text](char32_t code, std::size_t size) {
    const Character character{code, text.substr(0, size)};
    text.remove_prefix(size);
    return character;
  };
  if (lead < 0x80) return taken(lead, 1);
  if (lead < 0xC2 || lead > 0xF4) return taken(kNotUtf8, 1);
  const std::size_t tail = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
  char32_t code = lead & (0x3FU >> tail);
  for (std::size_t at = 1; at <= tail; ++at) {
    if (at == text.size() || !is_continuation(text[at])) return taken(kNotUtf8, 1);
    code = (code << 6) | (static_cast<unsigned char>(text[at]) & 0x3FU);
  }
  const bool overlong = tail > 1 && code < (tail == 2 ? 0x800U : 0x10000U);
  if (overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return taken(kNotUtf8, 1);
  return taken(code, 1 + tail);
}

// C0 and C1, the line and paragraph separators, and what reorders text.
constexpr bool is_control(char32_t code) {
  return code < ' ' || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

// The white space of Unicode beyond ASCII.
constexpr bool is_other_blank(char32_t code) {
  constexpr std::u32string_view kSingles = U"\x85\xA0\x1680\x2028\x2029\x202F\x205F\x3000";
  return (code >= 0x2000 && code <= 0x200A) || kSingles.find(code) != std::u32string_view::npos;
}

std::string_view loose_form(Character character, Reach reach) {
  if (character.code >= 'a' && character.code <= 'z') return character.bytes;
  const auto [letters, forms] = letter_table();
  const auto letter = std::ranges::lower_bound(letters, character.code, {}, &Letter::code);
  const bool is_listed = letter != letters.end() && letter->code == character.code &&
                         (reach == Reach::kAll || letter->is_in_fold);
  return is_listed ? forms.substr(letter->start, letter->size) : character.bytes;
}

std::size_t edit_distance(std::string_view left, std::string_view right) {
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : left) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + static_cast<std::size_t>(letter != right[i - 1]);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string counted(int count, std::string_view noun, std::string_view plural) {
  if (count == 1) return cat("1 ", noun);
  return plural.empty() ? cat(count, ' ', noun, 's') : cat(count, ' ', plural);
}

std::string quote(std::string_view text) {
  constexpr std::size_t kMostBytes = 60;
  std::string shown;
  for (std::size_t length = 0; !text.empty();) {
    const auto [code, bytes] = take_character(text);
    length += bytes.size();
    if (length > kMostBytes) return cat('\'', shown, "...'");
    shown += code == kNotUtf8 || is_control(code) ? "?" : bytes;
  }
  return cat('\'', shown, '\'');
}

std::string to_hex(std::uint64_t word) {
  std::string text;
  for (int shift = 60; shift >= 0; shift -= 4) text += "0123456789abcdef"[(word >> shift) & 15];
  return text;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (take_character(text).code == kNotUtf8) return false;
  }
  return true;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text = text.substr(0, text.find_last_not_of(kBlanks) + 1);
  return text.empty() ? text : text.substr(text.find_first_not_of(kBlanks));
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
    end = text.find_first_of(separators, start);
    const std::string_view part = trimmed(text.substr(start, end - start));
    if (!part.empty()) parts.push_back(part);
  }
  return parts;
}

std::string with_plain_blanks(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto [code, bytes] = take_character(text);
    if (is_other_blank(code)) {
      plain += ' ';
    } else if (code < 0x80 || !is_control(code)) {
      plain += bytes;
    }
  }
  return plain;
}

std::string fold(std::string_view name) {
  // The plain letters of U+00C0 to U+00DF, and again of U+00E0 to U+00FF. A dot has none.
  constexpr std::string_view kPlain = "aaaaaa.ceeeeiiii.nooooo.ouuuuy..";
  std::string folded;
  bool gap = false;
  for (std::size_t at = 0; at < name.size(); ++at) {
    char letter = name[at];
    const auto lead = static_cast<unsigned char>(letter);
    const unsigned code = (lead >> 5) == 6 && at + 1 < name.size()
                              ? ((lead & 0x1FU) << 6) | (name[at + 1] & 0x3FU)
                              : 0;
    if (code >= 0x300 && code < 0x370) {  // A combining accent.
      ++at;
      continue;
    }
    if (letter == '\'' || name.substr(at, 3) == "\xE2\x80\x99") {  // An apostrophe, or U+2019.
      at += letter == '\'' ? 0 : 2;
      continue;
    }
    if (code == 0xA0) {  // A no-break space.
      letter = ' ';
      ++at;
    } else if (code >= 0xC0 && code < 0x100 && kPlain[code & 31] != '.') {
      letter = kPlain[code & 31];
      ++at;
    }
    if (std::string_view(" \t\r\n-_").find(letter) != std::string_view::npos) {
      gap = !folded.empty();
      continue;
    }
    if (gap) folded += ' ';
    gap = false;
    folded += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return folded;
}

std::string loose(std::string_view name, Reach reach) {
  std::string form;
  while (!name.empty()) {
    for (const char byte : loose_form(take_character(name), reach)) {
      if (byte != ' ' || (!form.empty() && form.back() != ' ')) form += byte;
    }
  }
  if (form.ends_with(' ')) form.pop_back();
  return form;
}

int Names::find(std::string_view name) const {
  int found = find_folded(name);
  if (found >= 0) return found;
  const std::string wanted = loose(name);
  for (int i = 0; i < size_ && !wanted.empty(); ++i) {
    if (loose((*this)[i]) != wanted) continue;
    if (found >= 0) return -1;
    found = i;
  }
  return found < 0 && other_spelling_ ? other_spelling_(name) : found;
}

int Names::find_folded(std::string_view name) const {
  for (int i = 0; i < size_; ++i) {
    if ((*this)[i] == name) return i;
  }
  const std::string wanted = fold(name);
  for (int i = 0; i < size_; ++i) {
    if (fold((*this)[i]) == wanted) return i;
  }
  return -1;
}

std::string Names::advice(std::string_view wrong) const {
  if (size_ == 0) return "expected none";
  if (size_ <= 8) {
    std::string text = cat("expected ", (*this)[0]);
    for (int i = 1; i < size_; ++i) text += cat(i + 1 < size_ ? ", " : " or ", (*this)[i]);
    return text;
  }
  const std::string typed = loose(wrong.substr(0, 80));
  std::string_view nearest;
  std::size_t least = SIZE_MAX;
  for (int i = 0; i < size_; ++i) {
    const std::size_t distance = edit_distance(typed, loose((*this)[i]));
    if (distance < least) {
      least = distance;
      nearest = (*this)[i];
    }
  }
  return cat("the nearest is ", quote(nearest));
}

}  // namespace lowlands
