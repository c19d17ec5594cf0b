// The packed form of a value tree. value.hpp gives the layout.
#include <cmath>
#include <cstring>

#include "lowlands/base/errors.hpp"
#include "lowlands/base/hash.hpp"
#include "lowlands/base/value.hpp"

namespace lowlands {
namespace {

constexpr std::string_view kMagic = "LWLD";
constexpr char kPackVersion = 1;
constexpr std::size_t kChecksumSize = 8;

void pack_number(u64 number, std::string& bytes) {
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  bytes += static_cast<char>(number);
}

void pack_text(std::string_view text, std::string& bytes) {
  pack_number(text.size(), bytes);
  bytes += text;
}

void pack_value(const Value& value, std::string& bytes) {
  bytes += static_cast<char>(value.kind());
  switch (value.kind()) {
    case Value::Kind::kNull: break;
    case Value::Kind::kBoolean: pack_number(static_cast<u64>(value.boolean()), bytes); break;
    case Value::Kind::kInteger:
      pack_number(
          (static_cast<u64>(value.integer()) << 1) ^ static_cast<u64>(value.integer() >> 63),
          bytes);
      break;
    case Value::Kind::kReal: pack_number(std::bit_cast<u64>(value.real()), bytes); break;
    case Value::Kind::kText: pack_text(value.text(), bytes); break;
    case Value::Kind::kList:
    case Value::Kind::kTable:
      pack_number(value.items().size(), bytes);
      for (std::size_t i = 0; i < value.items().size(); ++i) {
        if (value.kind() == Value::Kind::kTable) pack_text(value.keys()[i], bytes);
        pack_value(value.items()[i], bytes);
      }
  }
}

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  Value whole() {
    Value tree = value(0);
    if (!rest_.empty()) throw Error("the packed data has bytes after its end");
    return tree;
  }

 private:
  std::string_view take(u64 count) {
    if (count > rest_.size()) throw Error("the packed data ends inside a value");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  u64 number() {
    u64 result = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = static_cast<u8>(take(1)[0]);
      result |= u64{byte & 0x7FU} << shift;
      if (byte < 0x80) return result;
    }
    throw Error("the packed data has a number of more than 64 bits");
  }

  std::string_view text() {
    const std::string_view result = take(number());
    if (!is_utf8(result)) throw Error("the packed data has text that is not UTF-8");
    return result;
  }

  Value value(int depth) {
    if (depth > Value::kMaxDepth) {
      throw Error(cat("the packed data is nested more than ", Value::kMaxDepth, " deep"));
    }
    if (++values_ > Value::kMaxValues) {
      throw Error(cat("the packed data has more than ", Value::kMaxValues, " values"));
    }
    switch (static_cast<Value::Kind>(take(1)[0])) {
      case Value::Kind::kNull: return {};
      case Value::Kind::kBoolean: return number() != 0;
      case Value::Kind::kInteger: {
        const u64 zigzag = number();
        return static_cast<i64>((zigzag >> 1) ^ (0 - (zigzag & 1)));
      }
      case Value::Kind::kReal: {
        const auto real = std::bit_cast<double>(number());
        if (!std::isfinite(real)) throw Error("the packed data has a number that is not finite");
        return real;
      }
      case Value::Kind::kText: return text();
      case Value::Kind::kList: {
        Value list = Value::list();
        for (u64 left = number(); left > 0; --left) list.push(value(depth + 1));
        return list;
      }
      case Value::Kind::kTable: {
        Value table = Value::table();
        for (u64 left = number(); left > 0; --left) {
          const std::string_view key = text();
          table.set(key, value(depth + 1));
        }
        return table;
      }
    }
    throw Error("the packed data has a value of an unknown kind");
  }

  std::string_view rest_;
  int values_ = 0;
};

}  // namespace

std::string pack(const Value& value) {
  std::string bytes = cat(kMagic, kPackVersion);
  pack_value(value, bytes);
  const auto checksum =
      std::bit_cast<std::array<char, kChecksumSize>>(hash_bytes(bytes.data(), bytes.size()));
  return bytes.append(checksum.data(), checksum.size());
}

Value unpack(std::string_view bytes) {
  const std::size_t header = kMagic.size() + 1;
  if (!bytes.starts_with(kMagic)) throw Error("these bytes were not packed by lowlands");
  if (bytes.size() <= header + kChecksumSize) throw Error("the packed data is cut short");
  if (bytes[kMagic.size()] != kPackVersion) {
    throw Error(cat("the packed data has version ", static_cast<u8>(bytes[kMagic.size()]),
                    ", and this release reads version ", int{kPackVersion}));
  }
  const std::size_t size = bytes.size() - kChecksumSize;
  u64 checksum = 0;
  std::memcpy(&checksum, &bytes[size], kChecksumSize);
  if (checksum != hash_bytes(bytes.data(), size)) {
    throw Error("the packed data is cut short or altered: its checksum is wrong");
  }
  return unpack_tree(bytes.substr(header, size - header));
}

Value unpack_tree(std::string_view bytes) { return Unpacker(bytes).whole(); }

}  // namespace lowlands
