# The extension modules. The core is built once per instruction set, each a module of its own, so
# that no binary mixes inline functions compiled with different flags. lowlands/_core.py picks one.

execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir
                OUTPUT_VARIABLE pybind11_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(pybind11 CONFIG REQUIRED)

set(bindings ${PROJECT_SOURCE_DIR}/src/bindings)
# The glue is slow to compile, and a debug build loses little by leaving it unoptimised.
set(glue $<IF:$<CONFIG:Debug>,-O0,-Os>)
set(binding_sources "")
foreach(name convert game positions search training module)
  list(APPEND binding_sources ${bindings}/${name}.cpp)
endforeach()
get_property(namespaces GLOBAL PROPERTY LOWLANDS_NAMESPACES)
set(extras "")
foreach(namespace ${namespaces})
  file(GLOB extra CONFIGURE_DEPENDS ${bindings}/${namespace}.cpp)
  if(extra)
    list(APPEND binding_sources ${extra})
    string(APPEND extras "  bind_${namespace}(module);\n")
  endif()
endforeach()
list(TRANSFORM binding_sources REPLACE "(.+)" "#include \"\\1\"\n")
list(JOIN binding_sources "" includes)
string(REPLACE "${bindings}/" "" includes "${includes}")
file(CONFIGURE OUTPUT ${LOWLANDS_GENERATED}/bindings.cpp @ONLY CONTENT "${includes}
void lowlands::bindings::bind_extras([[maybe_unused]] py::module_& module) {
${extras}}
")

function(lowlands_add_module name core instruction_set)
  Python_add_library(${name} MODULE WITH_SOABI ${LOWLANDS_GENERATED}/bindings.cpp)
  lowlands_configure(${name} ${instruction_set})
  target_compile_options(${name} PRIVATE ${glue})
  target_include_directories(${name} PRIVATE ${bindings})
  target_compile_definitions(${name} PRIVATE LOWLANDS_MODULE=${name}
                             LOWLANDS_INSTRUCTION_SET="${instruction_set}")
  target_link_libraries(${name} PRIVATE ${core} pybind11::headers)
  install(TARGETS ${name} DESTINATION lowlands COMPONENT python)
endfunction()

function(lowlands_add_cython name)
  set(source ${PROJECT_SOURCE_DIR}/python/lowlands/${name}.pyx)
  file(GLOB declarations ${PROJECT_SOURCE_DIR}/python/lowlands/*.px[di])
  add_custom_command(
    OUTPUT ${LOWLANDS_GENERATED}/${name}.cpp
    COMMAND Python::Interpreter -m cython --cplus -3 -I ${PROJECT_SOURCE_DIR}/python ${source}
            -o ${LOWLANDS_GENERATED}/${name}.cpp
    DEPENDS ${source} ${declarations}
    VERBATIM)
  Python_add_library(${name} MODULE WITH_SOABI ${LOWLANDS_GENERATED}/${name}.cpp)
  lowlands_configure(${name} plain)
  target_compile_options(${name} PRIVATE -w ${glue})
  target_include_directories(${name} PRIVATE ${LOWLANDS_INCLUDE})
  install(TARGETS ${name} DESTINATION lowlands COMPONENT python)
endfunction()

lowlands_add_module(_core_baseline lowlands_core ${LOWLANDS_BASELINE})
lowlands_add_cython(_batch)
if(LOWLANDS_AVX2_TIER AND LOWLANDS_BASELINE STREQUAL x86-64-v2)
  lowlands_add_core(lowlands_core_avx2 x86-64-v3)
  lowlands_add_module(_core_avx2 lowlands_core_avx2 x86-64-v3)
  lowlands_add_cython(_processor)
endif()
