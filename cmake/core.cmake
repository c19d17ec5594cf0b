# The C++ core: the list of games, the generated catalog, and one library per instruction set.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_package(Threads REQUIRED)
# C++ users need Python too, but only here, to turn the data files into C++.
if(LOWLANDS_PYTHON)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
else()
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)
endif()

set(LOWLANDS_CORE ${PROJECT_SOURCE_DIR}/src/core)
set(LOWLANDS_GENERATED ${PROJECT_BINARY_DIR}/generated)
set(LOWLANDS_EMBEDDED ${LOWLANDS_GENERATED}/shipped_sets.cpp
    ${LOWLANDS_GENERATED}/shipped_weights.cpp ${LOWLANDS_GENERATED}/letters.cpp)
# The engine's hot loops, which are compiled apart and for speed.
set(LOWLANDS_LOOPS ${LOWLANDS_CORE}/engine/kernels.cpp ${LOWLANDS_CORE}/engine/training.cpp)
# Headers are included as "lowlands/...", here as once they are installed.
set(LOWLANDS_INCLUDE ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${LOWLANDS_INCLUDE})
file(CREATE_LINK ${LOWLANDS_CORE} ${LOWLANDS_INCLUDE}/lowlands SYMBOLIC)

if(EMSCRIPTEN)
  # It calls its processor x86.
  set(LOWLANDS_BASELINE plain)
elseif(LOWLANDS_NATIVE)
  set(LOWLANDS_BASELINE native)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm")
  set(LOWLANDS_BASELINE x86-64-v2)
else()
  set(LOWLANDS_BASELINE plain)
endif()

# Code that runs once a file or a message, where a small, quickly compiled form is worth more.
set(LOWLANDS_COLD $<$<NOT:$<CONFIG:Debug>>:-Os>)

function(lowlands_configure target instruction_set)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Contracted multiply-adds would make a search depend on the processor.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -ffp-contract=off -fno-math-errno
                         $<$<BOOL:${LOWLANDS_WERROR}>:-Werror>)
  if(NOT instruction_set STREQUAL plain)
    target_compile_options(${target} PRIVATE -march=${instruction_set})
  endif()
  # GCC copies a state with `rep movsq`, which is slow to start. The C library's copy is quicker.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(${target} PRIVATE -mstringop-strategy=libcall)
  endif()
  if(EMSCRIPTEN)
    target_compile_options(${target} PUBLIC -fwasm-exceptions -msimd128)
    # Binaryen 117 fails on the exceptions at a higher level.
    target_link_options(${target} PUBLIC -fwasm-exceptions -O1 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB)
  endif()
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# One translation unit of several sources: they inline into each other, and headers compile once.
function(lowlands_write_unit name tail)
  set(text "")
  foreach(source ${ARGN})
    string(REPLACE ${LOWLANDS_CORE}/ lowlands/ path ${source})
    string(APPEND text "#include \"${path}\"\n")
  endforeach()
  file(CONFIGURE OUTPUT ${LOWLANDS_GENERATED}/${name}.cpp CONTENT "${text}${tail}" @ONLY)
endfunction()

# Such a unit of the core.
function(lowlands_unit name tail)
  lowlands_write_unit(${name} "${tail}" ${ARGN})
  set_property(GLOBAL APPEND PROPERTY LOWLANDS_UNITS ${LOWLANDS_GENERATED}/${name}.cpp)
endfunction()

# A third argument is the folder of a game that lies outside the core.
function(lowlands_add_game name namespace)
  get_property(known GLOBAL PROPERTY LOWLANDS_KNOWN)
  if(name IN_LIST known)
    message(FATAL_ERROR "LOWLANDS_EXTRA_GAMES: there is already a game called ${name}")
  endif()
  set_property(GLOBAL APPEND PROPERTY LOWLANDS_KNOWN ${name})
  if(LOWLANDS_ONLY AND NOT name IN_LIST LOWLANDS_ONLY)
    return()
  endif()
  set(folder ${LOWLANDS_CORE}/games/${namespace})
  set(check "")
  if(ARGC GREATER 2)
    set(folder ${ARGV2})
    set(check "static_assert(lowlands::${namespace}::Game::kTraits.name == \"${name}\",
              \"kTraits.name must be the name of the game's folder, ${name}\");
")
  endif()
  file(GLOB rules CONFIGURE_DEPENDS ${folder}/rules/*.cpp)
  file(GLOB bot CONFIGURE_DEPENDS ${folder}/bot/*.cpp)
  file(GLOB cold CONFIGURE_DEPENDS ${folder}/text/*.cpp ${folder}/files/*.cpp)
  lowlands_unit(${namespace}_hot "#include \"lowlands/engine/engine_for.hpp\"
namespace lowlands {
CatalogEntry ${namespace}_entry() { return catalog_entry<${namespace}::Game>(); }
}
${check}" ${folder}/game.hpp ${rules} ${bot})
  lowlands_unit(${namespace}_cold "" ${cold})
  set_source_files_properties(${LOWLANDS_GENERATED}/${namespace}_cold.cpp
                              PROPERTIES COMPILE_OPTIONS "${LOWLANDS_COLD}")
  set_property(GLOBAL APPEND PROPERTY LOWLANDS_NAMES ${name})
  set_property(GLOBAL APPEND PROPERTY LOWLANDS_NAMESPACES ${namespace})
endfunction()

function(lowlands_generate_catalog)
  get_property(known GLOBAL PROPERTY LOWLANDS_KNOWN)
  foreach(name IN LISTS LOWLANDS_ONLY)
    if(NOT name IN_LIST known)
      list(JOIN known ", " choices)
      message(FATAL_ERROR "LOWLANDS_ONLY: there is no game '${name}': expected one of ${choices}")
    endif()
  endforeach()
  get_property(names GLOBAL PROPERTY LOWLANDS_NAMES)
  get_property(namespaces GLOBAL PROPERTY LOWLANDS_NAMESPACES)
  set(declarations "")
  set(entries "")
  foreach(namespace ${namespaces})
    string(APPEND declarations "CatalogEntry ${namespace}_entry();\n")
    string(APPEND entries "${namespace}_entry(), ")
  endforeach()
  lowlands_unit(catalog "#include \"lowlands/engine/catalog.hpp\"
namespace lowlands {
${declarations}std::vector<CatalogEntry> catalog() { return {${entries}}; }
}
")
  file(GLOB data CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/python/lowlands/data/*.toml)
  add_custom_command(
    OUTPUT ${LOWLANDS_GENERATED}/shipped_sets.cpp
    COMMAND Python::Interpreter -B ${PROJECT_SOURCE_DIR}/cmake/embed_components.py
            ${LOWLANDS_GENERATED}/shipped_sets.cpp ${names}
    DEPENDS ${data} ${PROJECT_SOURCE_DIR}/cmake/embed_components.py
            ${PROJECT_SOURCE_DIR}/python/lowlands/_component_files.py
            ${PROJECT_SOURCE_DIR}/python/lowlands/_component_paths.py
    VERBATIM)
  add_custom_command(
    OUTPUT ${LOWLANDS_GENERATED}/letters.cpp
    COMMAND Python::Interpreter -B ${PROJECT_SOURCE_DIR}/cmake/embed_letters.py
            ${LOWLANDS_GENERATED}/letters.cpp
    DEPENDS ${PROJECT_SOURCE_DIR}/cmake/embed_letters.py
            ${PROJECT_SOURCE_DIR}/python/lowlands/_names.py
    VERBATIM)
  file(GLOB weights CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/python/lowlands/data/*.weights)
  add_custom_command(
    OUTPUT ${LOWLANDS_GENERATED}/shipped_weights.cpp
    COMMAND Python::Interpreter -B ${PROJECT_SOURCE_DIR}/cmake/embed_weights.py
            ${LOWLANDS_GENERATED}/shipped_weights.cpp ${weights}
    DEPENDS ${weights} ${PROJECT_SOURCE_DIR}/cmake/embed_weights.py
    VERBATIM)
  add_custom_target(lowlands_shipped_sets DEPENDS ${LOWLANDS_EMBEDDED})

  foreach(folder base engine)
    file(GLOB sources CONFIGURE_DEPENDS ${LOWLANDS_CORE}/${folder}/*.cpp)
    list(REMOVE_ITEM sources ${LOWLANDS_LOOPS})
    lowlands_unit(${folder} "" ${sources})
    set_source_files_properties(${LOWLANDS_GENERATED}/${folder}.cpp
                                PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O2>)
  endforeach()
endfunction()

function(lowlands_add_core target instruction_set)
  get_property(units GLOBAL PROPERTY LOWLANDS_UNITS)
  add_library(${target} STATIC ${units} ${LOWLANDS_LOOPS} ${LOWLANDS_EMBEDDED})
  add_dependencies(${target} lowlands_shipped_sets)
  lowlands_configure(${target} ${instruction_set})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${LOWLANDS_INCLUDE}>
                             $<INSTALL_INTERFACE:include>)
  target_link_libraries(${target} PUBLIC Threads::Threads)
endfunction()
