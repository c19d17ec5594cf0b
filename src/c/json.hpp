// Reads JSON (RFC 8259), within the limits of a Value. C callers have no parser that could do it
// for them, and the library takes no dependency.
#pragma once

#include "lowlands/base/value.hpp"

namespace lowlands::boundary {

// The text is UTF-8. Throws Error, with the place of the fault.
Value parse_json(std::string_view text);

}  // namespace lowlands::boundary
