// Building messages and matching the names that people type.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lowlands {

inline void append_piece(std::string& text, std::string_view piece) { text += piece; }
inline void append_piece(std::string& text, char piece) { text += piece; }
void append_piece(std::string& text, std::integral auto piece) {
  text += std::to_string(static_cast<std::int64_t>(piece));
}

// Each piece is text, a character or an integer. A byte prints as a number.
std::string cat(const auto&... pieces) {
  std::string text;
  (append_piece(text, pieces), ...);
  return text;
}

// The text that `word` gives for each item.
std::vector<std::string> texts_of(const auto& range, const auto& word) {
  std::vector<std::string> texts;
  if constexpr (requires { range.size(); }) texts.reserve(range.size());
  for (const auto& item : range) texts.push_back(cat(std::invoke(word, item)));
  return texts;
}

// The same texts with a separator between them.
template <class Word = std::identity>
std::string join(const auto& range, std::string_view separator, Word word = {}) {
  std::string text;
  for (std::string_view gap; const auto& item : range) {
    text.append(std::exchange(gap, separator)).append(std::invoke(word, item));
  }
  return text;
}

// "1 coin", "3 coins"; `plural` is for nouns that do not just add an s.
std::string counted(int count, std::string_view noun, std::string_view plural = {});

// A user's text in quotes, cut short and without control characters, fit for an error message.
std::string quote(std::string_view text);

std::string to_hex(std::uint64_t word);

bool is_utf8(std::string_view text);

// Without the white space of ASCII at either end.
std::string_view trimmed(std::string_view text);

// The parts between any of the separators: trimmed, and without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// The text with a space for each other blank of Unicode, and without the C1 controls and the
// characters that reorder text. All of ASCII stays as it is.
std::string with_plain_blanks(std::string_view text);

// The form of a move's name: lower case, Latin letters without their accents, no
// apostrophes, and one space for each run of white space, hyphens and underscores, with none at
// either end. Digests and checksums are taken over it, so it can never change.
std::string fold(std::string_view name);

// kFold stops where Python's `fold` does, on which the digests of component sets depend.
enum class Reach : std::uint8_t { kAll, kFold };
// The form in which typed names are compared: `fold` for every script, dash and ligature.
std::string loose(std::string_view name, Reach reach = Reach::kAll);

template <std::size_t Size>
using NameList = std::array<std::string_view, Size>;

// A borrowed list of names, made from any array or vector of strings or string views.
class Names {
 public:
  // Gives the index of a name that is spelt in another way, or -1.
  using OtherSpelling = std::function<int(std::string_view)>;

  template <class List>
  Names(const List& list, OtherSpelling other_spelling = {})
      : list_(std::data(list)),
        size_(static_cast<int>(std::size(list))),
        at_([](const void* first, int index) -> std::string_view {
          return static_cast<decltype(std::data(list))>(first)[index];
        }),
        other_spelling_(std::move(other_spelling)) {}

  int size() const { return size_; }
  std::string_view operator[](int index) const { return at_(list_, index); }

  // The index of the name that a typed one means, or -1. The closest spelling wins: the exact one,
  // then one with the same `fold`, then the only one with the same `loose` form.
  int find(std::string_view name) const;
  // Whether a new name would clash with one of these, which it does if they have the same `fold`.
  bool has(std::string_view name) const { return find_folded(name) >= 0; }
  // "expected a, b or c" for a short list, and the nearest name for a long one.
  std::string advice(std::string_view wrong) const;

 private:
  int find_folded(std::string_view name) const;

  const void* list_;
  int size_;
  std::string_view (*at_)(const void*, int);
  OtherSpelling other_spelling_;
};

}  // namespace lowlands
