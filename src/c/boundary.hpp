// What crosses the C boundary: pointers, text and bytes on the way in, results and errors out.
#pragma once

#include <algorithm>
#include <cstring>
#include <new>
#include <stdexcept>
#include <string_view>

#include "lowlands/base/errors.hpp"

// The header has no export macro, so that binding generators can read it as it is.
#pragma GCC visibility push(default)
#include "lowlands.h"
#pragma GCC visibility pop

namespace lowlands::boundary {

struct NoRoom : std::length_error {
  using std::length_error::length_error;
};

// Allocates nothing. A long message is cut between two UTF-8 characters.
inline lowlands_status report(lowlands_status status, std::string_view message,
                              lowlands_error* error) noexcept {
  if (error == nullptr) return status;
  std::size_t size = std::min(message.size(), sizeof error->message - 1);
  while (size > 0 && size < message.size() && (message[size] & 0xC0) == 0x80) --size;
  error->message[message.copy(error->message, size)] = '\0';
  return status;
}

// Call it only while handling an exception.
inline lowlands_status report_exception(lowlands_error* error) noexcept {
  try {
    throw;
  } catch (const IllegalMoveError& cause) {
    return report(LOWLANDS_ILLEGAL_MOVE, cause.what(), error);
  } catch (const InvalidStateError& cause) {
    return report(LOWLANDS_INVALID_STATE, cause.what(), error);
  } catch (const ComponentError& cause) {
    return report(LOWLANDS_BAD_COMPONENTS, cause.what(), error);
  } catch (const Error& cause) {
    return report(LOWLANDS_BAD_ARGUMENT, cause.what(), error);
  } catch (const NoRoom& cause) {
    return report(LOWLANDS_NO_ROOM, cause.what(), error);
  } catch (const Interrupted& cause) {
    return report(LOWLANDS_INTERRUPTED, cause.what(), error);
  } catch (const std::bad_alloc&) {
    return report(LOWLANDS_OUT_OF_MEMORY, "out of memory", error);
  } catch (const std::exception& cause) {
    return report(LOWLANDS_INTERNAL_ERROR, cause.what(), error);
  } catch (...) {
    return report(LOWLANDS_INTERNAL_ERROR, "an unknown exception", error);
  }
}

lowlands_status guarded(lowlands_error* error, const auto& call) noexcept {
  try {
    call();
    return LOWLANDS_OK;
  } catch (...) {
    return report_exception(error);
  }
}

template <class T>
T& given(T* pointer, const char* what) {
  if (pointer == nullptr) [[unlikely]] {
    throw Error(cat(what, " must not be NULL"));
  }
  return *pointer;
}

template <class Handle>
lowlands_status make_handle(Handle** handle, lowlands_error* error, const auto& make) {
  return guarded(error, [&] {
    given(handle, "the place for the new handle") = nullptr;
    *handle = new Handle{make()};
  });
}

inline std::string_view text_in(const char* text, const char* what,
                                std::size_t limit = LOWLANDS_MAX_TEXT) {
  const std::string_view view(text, strnlen(&given(text, what), limit + 1));
  if (view.size() > limit) throw Error(cat(what, " is longer than the limit of ", limit, " bytes"));
  if (!is_utf8(view)) throw Error(cat(what, " is not UTF-8"));
  return view;
}

inline std::string_view bytes_in(const std::uint8_t* bytes, std::size_t size, const char* what) {
  if (size > LOWLANDS_MAX_BYTES) {
    throw Error(cat(what, " must be within the limit of ", int{LOWLANDS_MAX_BYTES}, " bytes"));
  }
  if (size == 0) return {};
  return {reinterpret_cast<const char*>(&given(bytes, what)), size};
}

// A caller's room for a result.
template <class T>
struct Buffer {
  T* items;
  std::size_t capacity;
  std::size_t* size;

  // Reports the size. False if that is all that was asked for.
  bool prepare(std::size_t count, std::size_t spare = 0) const {
    if (size != nullptr) *size = count;
    if (items == nullptr && capacity == 0) return false;
    given(items, "a buffer with a capacity");
    if (capacity < count + spare) {
      throw NoRoom(cat("the buffer has room for ", capacity, " and needs ", count + spare));
    }
    return true;
  }
  void write(const auto& values) const {
    if (prepare(values.size())) std::copy(values.begin(), values.end(), items);
  }
  void write_text(std::string_view text) const {
    if (prepare(text.size(), 1)) *std::copy(text.begin(), text.end(), items) = '\0';
  }
};
template <class T>
Buffer(T*, std::size_t, std::size_t*) -> Buffer<T>;

}  // namespace lowlands::boundary
