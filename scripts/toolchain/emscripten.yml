# The WebAssembly compiler.
channels: [conda-forge]
dependencies:
  - emscripten=4.0.9
