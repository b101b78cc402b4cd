file(GLOB bindings CONFIGURE_DEPENDS *.cpp)
add_executable(module ${bindings})
set_target_properties(module PROPERTIES OUTPUT_NAME core RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(module PRIVATE core embind)
target_link_options(module PRIVATE
  -fwasm-exceptions
  # Binaryen 121 works, though Emscripten expects 123.
  -Wno-version-check
  --emit-tsd=core.d.ts
  # No generated code, which the page's security policy forbids.
  -sEMBIND_AOT -sDYNAMIC_EXECUTION=0
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=instantiateWasm
  -sEXPORT_EXCEPTION_HANDLING_HELPERS
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
  # Eigen's temporaries and the subset-sum tables are far above the default 64 kB.
  -sSTACK_SIZE=2MB)
