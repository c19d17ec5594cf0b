/* Assertions for the C programs. */
#ifndef CHECK_H
#define CHECK_H

#include <lowlands.h>
#include <stdio.h>
#include <stdlib.h>

static lowlands_error error;

static void require(int holds, const char* condition, int line) {
  if (holds) return;
  fprintf(stderr, "line %d: %s\nlast error: %s\n", line, condition, error.message);
  exit(1);
}

#define CHECK(condition) require(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == LOWLANDS_OK)

#endif
