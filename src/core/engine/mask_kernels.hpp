// The kernels that write the legal masks of a batch, as bits or as bytes.
#pragma once

#include <cstring>

#include "lowlands/engine/row_loops.hpp"

namespace lowlands {

// For a game whose rows hold a window of 64 moves: clears the rows' masks, then visits each.
template <class T>
void write_windows(const BatchCall& call, T* masks, i64 width, const auto& write) {
  for_pieces(call, kStepsAtOnce, [=](i64 begin, i64 end) {
    const Rows rows = call.rows;
    std::fill(masks + begin * width, masks + end * width, T{});
    for (i64 i = begin; i < end; ++i) write(rows[i].first_move, *rows[i].mask(), masks + i * width);
  });
}

inline void packed_masks(const BatchCall& call, u64* words) {
  const i64 width = mask_words(call.engine->facts().num_moves);
  if (call.engine->facts().stored_words < width) {
    return write_windows(call, words, width, [](Move first, u64 bits, u64* out) {
      out[(first + 63) >> 6] = (bits >> 1) >> (63 - (first & 63));
      out[first >> 6] = bits << (first & 63);
    });
  }
  read_rows(call, kStepsAtOnce,
            [&](const Row& row, i64 i) { std::copy_n(row.mask(), width, words + i * width); });
}

// The 32 bits become 32 bytes, each 0 or 1.
inline void spread_32(u32 bits, u8* bytes) {
#ifdef __AVX2__
  const __m256i source = _mm256_setr_epi64x(0, kByteOnes, 2 * kByteOnes, 3 * kByteOnes);
  const __m256i copies = _mm256_shuffle_epi8(_mm256_set1_epi32(static_cast<int>(bits)), source);
  const __m256i picked =
      _mm256_and_si256(copies, _mm256_set1_epi64x(static_cast<i64>(0x8040201008040201)));
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(bytes),
                      _mm256_min_epu8(picked, _mm256_set1_epi8(1)));
#else
  for (int i = 0; i < 4; ++i) {
    const u64 spread = spread_bits(static_cast<u8>(bits >> (8 * i)));
    std::memcpy(bytes + 8 * i, &spread, 8);
  }
#endif
}

inline void byte_masks(const BatchCall& call, u8* bytes) {
  const int width = call.engine->facts().num_moves;
  if (call.engine->facts().stored_words < mask_words(width)) {
    return write_windows(call, bytes, width, [](Move first, u64 bits, u8* out) {
      spread_32(static_cast<u32>(bits), out + first);
      spread_32(static_cast<u32>(bits >> 32), out + first + 32);
    });
  }
  read_rows(call, kStepsAtOnce, [&](const Row& row, i64 i) {
    const u64* mask = row.mask();
    u8* out = bytes + i * width;
    if (width < 32) {
      for (int move = 0; move < width; ++move) out[move] = static_cast<u8>(has_bit(mask[0], move));
      return;
    }
    for (int first = 0; first + 32 <= width; first += 32) {
      spread_32(static_cast<u32>(mask[first >> 6] >> (first & 63)), out + first);
    }
    // The last 32 moves again, overlapping, in place of a loop over the remainder.
    const int last = width - 32;
    const u128 pair = (static_cast<u128>(mask[(width - 1) >> 6]) << 64) | mask[last >> 6];
    spread_32(static_cast<u32>(pair >> (last & 63)), out + last);
  });
}

}  // namespace lowlands
