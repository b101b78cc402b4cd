cmake_minimum_required(VERSION 3.25)
project(eigenpath LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# All three libraries are headers, so the host's copies serve the WebAssembly build too.
find_path(EIGEN_INCLUDE Eigen/Core PATH_SUFFIXES eigen3 REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_path(BOOST_INCLUDE boost/math/special_functions.hpp REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_path(FAST_FLOAT_INCLUDE fast_float/fast_float.h REQUIRED NO_CMAKE_FIND_ROOT_PATH)

# Fused multiply-add would make results depend on the processor.
add_compile_options(-Wall -Wextra -ffp-contract=off)
if(EMSCRIPTEN)
  # Eigen has no WebAssembly back end; Emscripten translates its SSE one.
  add_compile_options(-msimd128 -msse4.2 -fwasm-exceptions)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(core SYSTEM PUBLIC ${EIGEN_INCLUDE} ${BOOST_INCLUDE} ${FAST_FLOAT_INCLUDE})

if(EMSCRIPTEN)
  add_subdirectory(wasm)
else()
  enable_testing()
  add_subdirectory(tests/core)
  add_subdirectory(tests/fuzz)
endif()
