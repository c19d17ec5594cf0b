// The weights file: a header, the weights, and the CRC-32 of both, all little-endian.
#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "lowlands/base/errors.hpp"
#include "lowlands/base/network.hpp"

namespace lowlands {
namespace {

struct WeightsHeader {
  static constexpr std::array<char, 16> kMagic{'l', 'o', 'w', 'l', 'a', 'n', 'd', 's',
                                               ' ', 'w', 'e', 'i', 'g', 'h', 't', 's'};
  static constexpr u32 kVersion = 1;

  std::array<char, 16> magic = kMagic;
  u32 version = kVersion;
  u32 digest = 0;
  u32 inputs = 0;
  u32 units = 0;
  u32 stages = 0;
  std::array<char, 28> game{};
};
static_assert(sizeof(WeightsHeader) == 64 && std::endian::native == std::endian::little);

// More than the largest network takes.
constexpr std::uintmax_t kMaxWeightsFile = 4 << 20;

// As zlib computes it, so that NumPy's users have it at hand.
u32 crc32(std::string_view bytes) {
  static constexpr auto kTable = [] {
    std::array<u32, 256> table{};
    for (u32 byte = 0; byte < table.size(); ++byte) {
      u32& entry = table[byte] = byte;
      for (int i = 0; i < 8; ++i) entry = entry >> 1 ^ (entry & 1) * 0xEDB88320;
    }
    return table;
  }();
  u32 crc = ~0U;
  for (const char byte : bytes) crc = crc >> 8 ^ kTable[(crc ^ static_cast<u8>(byte)) & 255];
  return ~crc;
}

}  // namespace

Network::Network(std::string_view bytes) {
  WeightsHeader header;
  if (!bytes.starts_with({header.magic.data(), header.magic.size()})) {
    throw Error("this is not a weights file");
  }
  u32 crc = 0;
  if (bytes.size() < sizeof header + sizeof crc) throw Error("the weights file is cut short");
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.version != WeightsHeader::kVersion) {
    throw Error(cat("the weights file has version ", header.version, ", and this release reads ",
                    WeightsHeader::kVersion));
  }
  if (header.inputs > kMaxInputs || header.stages > kMaxStages || header.units > kMaxUnits ||
      header.units == 0 || header.units % kUnitsAtOnce != 0) {
    throw Error(cat("a network has up to ", kMaxInputs, " inputs, up to ", kMaxStages,
                    " stages, and a multiple of ", kUnitsAtOnce, " units up to ", kMaxUnits,
                    "; this file says ", header.inputs, ", ", header.stages, " and ",
                    header.units));
  }
  shape_ = {static_cast<int>(header.inputs), static_cast<int>(header.units),
            static_cast<int>(header.stages)};
  std::vector<float> weights(shape_.size());
  const std::size_t checked = sizeof header + weights.size() * sizeof(float);
  if (bytes.size() != checked + sizeof crc) {
    throw Error(cat("the weights file has ", bytes.size(), " bytes, and its header calls for ",
                    checked + sizeof crc));
  }
  std::memcpy(&crc, bytes.data() + checked, sizeof crc);
  if (crc != crc32(bytes.substr(0, checked))) {
    throw Error("the weights file is damaged: its checksum does not match");
  }
  game_.assign(header.game.begin(), std::ranges::find(header.game, '\0'));
  if (!std::ranges::all_of(game_, [](char letter) { return letter > ' ' && letter <= '~'; })) {
    throw Error("the weights file names no game");
  }
  digest_ = header.digest;
  std::memcpy(weights.data(), bytes.data() + sizeof header, checked - sizeof header);
  assign(weights);
}

Network Network::load(const std::string& path) {
  try {
    const std::filesystem::path place(std::u8string(path.begin(), path.end()));
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(place, error);
    if (error) throw Error(cat("cannot read the weights: ", error.message()));
    if (size > kMaxWeightsFile) throw Error("this is too large for a weights file");
    std::string bytes(size, '\0');
    if (!std::ifstream(place, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
      throw Error(cat("cannot read the weights: ", std::generic_category().message(errno)));
    }
    return Network(bytes);
  } catch (const Error& error) {
    throw Error(cat(quote(path), ": ", error.what()));
  }
}

std::string Network::to_bytes() const {
  WeightsHeader header{.digest = digest_,
                       .inputs = static_cast<u32>(shape_.inputs),
                       .units = static_cast<u32>(shape_.units),
                       .stages = static_cast<u32>(shape_.stages)};
  game_.copy(header.game.data(), header.game.size());
  std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
  bytes.append(reinterpret_cast<const char*>(weights().data()), weights().size_bytes());
  const u32 crc = crc32(bytes);
  return bytes.append(reinterpret_cast<const char*>(&crc), sizeof crc);
}

}  // namespace lowlands
