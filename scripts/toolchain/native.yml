# The compiler, with its sanitizers and fuzzer, and the linters of the native build.
channels: [conda-forge]
dependencies:
  - clang-tools=21
  - clangxx=21
  - compiler-rt=21
  - gtest=1.17.0
