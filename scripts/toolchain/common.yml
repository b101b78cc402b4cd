# Header libraries and build tools for both targets. Binaryen is here because the
# emscripten package pins version 117, whose wasm-opt fails an -O3 link.
channels: [conda-forge]
dependencies:
  - binaryen=121
  - cmake=4.4
  - eigen=5.0.1
  - fast_float=8.1.0
  - libboost-headers=1.90.0
  - ninja=1.13
