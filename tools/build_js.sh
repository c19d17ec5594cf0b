#!/usr/bin/env bash
# Builds the JavaScript package in build/wasm/package. Emscripten 4 must be on the path.
set -euo pipefail
cd "$(dirname "$0")/.."
emcmake cmake -S . -B build/wasm -G Ninja -DCMAKE_BUILD_TYPE=Release "$@"
cmake --build build/wasm
echo "Built build/wasm/package. Run npm pack there, or serve it and open example/."
