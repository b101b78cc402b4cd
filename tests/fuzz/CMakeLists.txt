# Every native build compiles the harness, so that it cannot rot; only the fuzz preset links it.
add_library(fuzz_harness OBJECT table_fuzz.cpp)
target_link_libraries(fuzz_harness PUBLIC core)

if(EIGENPATH_FUZZ)
  file(GLOB parsers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/table/*.cpp)
  add_executable(table_fuzz table_fuzz.cpp ${parsers})
  target_include_directories(table_fuzz SYSTEM PRIVATE $<TARGET_PROPERTY:core,INCLUDE_DIRECTORIES>)
  target_link_options(table_fuzz PRIVATE -fsanitize=fuzzer)
endif()
