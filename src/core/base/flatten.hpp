// The attribute that inlines every call in a function.
#pragma once

// With a sanitizer's checks in every copy, a flattened function takes many minutes to compile.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define LOWLANDS_FLATTEN
#else
#define LOWLANDS_FLATTEN gnu::flatten
#endif
