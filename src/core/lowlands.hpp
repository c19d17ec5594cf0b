// The C++ API: Game, State, View, Bot, whole turns, playouts and perft, for every built-in game.
#pragma once

#include "lowlands/engine/bot.hpp"
#include "lowlands/engine/bulk.hpp"
#include "lowlands/engine/catalog.hpp"
#include "lowlands/engine/game.hpp"
#include "lowlands/engine/plan.hpp"
#include "lowlands/engine/position.hpp"
#include "lowlands/engine/training.hpp"
#include "lowlands/engine/turns.hpp"
