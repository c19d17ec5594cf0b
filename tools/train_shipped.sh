#!/usr/bin/env bash
# Trains a game's shipped weights again, to the same bytes: tools/train_shipped.sh GAME [FLAG...]
# They are written to build/GAME.weights. Copy them to python/lowlands/data and build again.
set -euo pipefail
cd "$(dirname "$0")/.."
game=$1
shift
mkdir -p build

case $game in
  lowlands) recipe=(--players 2 --players 2 --players 3 --players 4 --rules-version 1
    --rules-version 2 --units 160 --games 150000 --generation 128 --reuse 14
    --learning-rate 0.002) ;;
  arle) recipe=(--players 1 --players 2 --units 96 --games 36000 --window 4096 --generation 128
    --reuse 6 --learning-rate 0.002) ;;
  tipperary) recipe=(--players 2 --players 3 --players 2 --players 4 --players 2 --players 5
    --units 64 --games 32000 --generation 128 --reuse 10 --learning-rate 0.002) ;;
  rising-tide) recipe=(--players 2 --players 4 --players 3 --players 2 --players 4 --players 5
    --vary 'difficulty=Heroic;Standard;Heroic;Apprentice;Heroic;Introductory Master'
    --units 32 --games 9216 --generation 128 --reuse 16) ;;
  *) echo "there is no recipe for $game" >&2 && exit 2 ;;
esac
lowlands train "build/$game.weights" --game "$game" "${recipe[@]}" "$@"
