# The JavaScript package: the C library as WebAssembly, beside the files of js/, in package/.

set(package ${PROJECT_BINARY_DIR}/package)
list(TRANSFORM LOWLANDS_C_FUNCTIONS PREPEND _ OUTPUT_VARIABLE exports)
list(JOIN exports , exports)
file(CONFIGURE OUTPUT ${LOWLANDS_GENERATED}/nothing.cpp CONTENT "")
add_executable(lowlands_js ${LOWLANDS_GENERATED}/nothing.cpp)
target_link_libraries(lowlands_js PRIVATE lowlands_c)
target_link_options(lowlands_js PRIVATE
  --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sFILESYSTEM=0
  -sEXPORTED_FUNCTIONS=${exports},_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,addFunction,removeFunction -sALLOW_TABLE_GROWTH)
set_target_properties(lowlands_js PROPERTIES
  OUTPUT_NAME core SUFFIX .js RUNTIME_OUTPUT_DIRECTORY ${package})

configure_file(js/package.json.in ${package}/package.json @ONLY)
foreach(file README.md lowlands.js lowlands.d.ts calls.js
             example/index.html example/page.js example/worker.js)
  configure_file(js/${file} ${package}/${file} COPYONLY)
endforeach()
