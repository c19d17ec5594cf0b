// Reads a bot's name and settings.
#include <algorithm>
#include <locale>
#include <sstream>

#include "lowlands/engine/bot.hpp"
#include "lowlands/engine/plan.hpp"

namespace lowlands {
namespace {

constexpr NameList<5> kBotNames{"random", "greedy", "ismcts", "expert", "beam"};
constexpr NameList<6> kSettings{"iterations", "seconds",     "trees",
                                "threads",    "exploration", "horizon"};
constexpr NameList<2> kBeamSettings{"width", "threads"};
constexpr NameList<4> kExpertSettings{"level", "seconds", "threads", "weights"};

// The part of `text` before the separator, which is removed from it with the separator.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

// The next setting. A path may hold commas, so one that no `name=` follows does not end it.
std::string_view take_setting(std::string_view& spec) {
  const std::string_view whole = spec;
  std::size_t length = take_until(spec, ',').size();
  const bool is_path = loose(whole.substr(0, whole.find('='))) == "weights";
  while (is_path && !spec.empty() && spec.find('=') >= spec.find(',')) {
    length += 1 + take_until(spec, ',').size();
  }
  return whole.substr(0, length);
}

double parse_number(std::string_view key, std::string_view text, i64 low, i64 high, bool whole) {
  const std::string plain = with_plain_blanks(text);
  text = trimmed(plain);
  double number = 0;
  // libc++ before 20 has no from_chars for a double.
  std::istringstream digits{std::string(text)};
  digits.imbue(std::locale::classic());
  digits >> std::noskipws >> number;
  const bool in_range = number >= static_cast<double>(low) && number <= static_cast<double>(high);
  if (digits.fail() || !digits.eof() || !in_range ||
      (whole && number != static_cast<double>(static_cast<i64>(number)))) {
    throw Error(cat(key, " must be a ", whole ? "whole " : "", "number from ", low, " to ", high,
                    ", not ", quote(text)));
  }
  return number;
}

}  // namespace

Bot::Bot(std::string_view spec, u64 seed, std::shared_ptr<const Network> weights)
    : seed_(seed), weights_(std::move(weights)) {
  parse(spec);
  if (weights_ && kind_ != Kind::kExpert) throw Error("only the expert takes weights");
  if (!weights_ && !weights_path_.empty()) {
    weights_ = std::make_shared<const Network>(Network::load(weights_path_));
  }
}

bool Bot::names_file(std::string_view spec) {
  Bot bot;
  bot.parse(spec);
  return !bot.weights_path_.empty();
}

void Bot::parse(std::string_view spec) {
  const int kind = require_among(kBotNames, take_until(spec, ':'), "there is no bot ");
  kind_ = static_cast<Kind>(kind);
  if (kind_ < Kind::kIsmcts && !spec.empty()) throw Error(cat(kBotNames[kind], " has no settings"));
  u64 given = 0;
  while (!spec.empty()) {
    std::string_view value = take_setting(spec);
    const std::string_view key = take_until(value, '=');
    const int setting = set(key, value);
    if (has_bit(given, setting)) throw Error(cat(loose(key), " is given twice"));
    given |= bit(setting);
  }
}

int Bot::set(std::string_view key, std::string_view value) {
  const Names settings = kind_ == Kind::kBeam     ? Names(kBeamSettings)
                         : kind_ == Kind::kExpert ? Names(kExpertSettings)
                                                  : Names(kSettings);
  const std::string_view bot = kBotNames[static_cast<int>(kind_)];
  const int setting = require_among(settings, key, cat(bot, " has no setting "));
  key = settings[setting];
  const auto whole = [&](i64 low, i64 high) {
    return static_cast<i64>(parse_number(key, value, low, high, true));
  };
  if (key == "iterations") iterations_ = whole(1, kMaxIterations);
  if (key == "seconds") seconds_ = parse_number(key, value, 0, kMaxSeconds, false);
  if (key == "width") width_ = whole(1, kMaxBeamWidth);
  if (key == "trees") trees_ = whole(1, kMaxTrees);
  if (key == "threads") threads_ = static_cast<int>(whole(1, kMaxThreads));
  if (key == "exploration")
    exploration_ = static_cast<float>(parse_number(key, value, 0, 100, false));
  if (key == "horizon") horizon_ = static_cast<int>(whole(0, 100'000));
  if (key == "level") level_ = static_cast<int>(whole(1, kExpertLevels));
  if (key == "weights") weights_path_ = trimmed(value);
  if (key == "weights" && weights_path_.empty()) throw Error("weights must be the path of a file");
  if (seconds_ == 0) throw Error("seconds must be more than 0");
  return setting;
}

void Bot::require_searcher() const {
  if (kind_ == Kind::kIsmcts || kind_ == Kind::kExpert) return;
  throw Error(cat(kBotNames[static_cast<int>(kind_)],
                  kind_ == Kind::kBeam ? " keeps no statistics" : " does not search",
                  ": use ismcts or expert"));
}

}  // namespace lowlands
