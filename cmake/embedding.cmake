# What C and C++ programs link: the shared C library, and the package that find_package reads.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(c_sources ${PROJECT_SOURCE_DIR}/src/c)
file(GLOB c_files CONFIGURE_DEPENDS ${c_sources}/*.cpp)
lowlands_write_unit(c_interface "" ${c_files})
# WebAssembly has no shared libraries.
if(EMSCRIPTEN)
  add_library(lowlands_c STATIC ${LOWLANDS_GENERATED}/c_interface.cpp)
else()
  add_library(lowlands_c SHARED ${LOWLANDS_GENERATED}/c_interface.cpp)
endif()
add_library(lowlands::c ALIAS lowlands_c)
lowlands_configure(lowlands_c ${LOWLANDS_BASELINE})
target_compile_definitions(lowlands_c PRIVATE LOWLANDS_VERSION="${PROJECT_VERSION}")
target_link_libraries(lowlands_c PRIVATE lowlands_core)
target_include_directories(lowlands_c PUBLIC $<BUILD_INTERFACE:${c_sources}/include>
                           $<INSTALL_INTERFACE:include>)
# A project that enables only C must be able to link it, so it asks for no C++ standard.
set_target_properties(lowlands_c PROPERTIES
  INTERFACE_COMPILE_FEATURES "" EXPORT_NAME c OUTPUT_NAME lowlands
  VERSION ${PROJECT_VERSION} SOVERSION 1)

# Only the header's functions are exported, so no C++ symbol can clash with the host program's.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${c_sources}/include/lowlands.h)
file(READ ${c_sources}/include/lowlands.h header)
string(REGEX MATCHALL "lowlands_[a-z_]+\\(" LOWLANDS_C_FUNCTIONS "${header}")
string(REPLACE "(" "" LOWLANDS_C_FUNCTIONS "${LOWLANDS_C_FUNCTIONS}")
if(EMSCRIPTEN)
  include(cmake/javascript.cmake)
  return()
elseif(WIN32)
  list(JOIN LOWLANDS_C_FUNCTIONS "\n" names)
  file(CONFIGURE OUTPUT ${LOWLANDS_GENERATED}/exports.def CONTENT "EXPORTS\n${names}\n")
  target_sources(lowlands_c PRIVATE ${LOWLANDS_GENERATED}/exports.def)
elseif(APPLE)
  target_link_options(lowlands_c PRIVATE LINKER:-exported_symbol,_lowlands_*)
else()
  target_link_options(lowlands_c PRIVATE LINKER:--version-script=${c_sources}/exports.map)
  # Idle workers run the library's code for a moment after a call, so it is never unloaded.
  target_link_options(lowlands_c PRIVATE LINKER:-z,nodelete)
endif()

if(NOT LOWLANDS_INSTALL)
  # It is built only for a project that links it.
  set_target_properties(lowlands_c PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/lowlands)
set_target_properties(lowlands_core PROPERTIES EXPORT_NAME core)
install(TARGETS lowlands_core lowlands_c EXPORT lowlands-targets)
install(EXPORT lowlands-targets NAMESPACE lowlands:: DESTINATION ${package})
install(DIRECTORY ${LOWLANDS_CORE}/ DESTINATION include/lowlands FILES_MATCHING PATTERN *.hpp)
install(FILES ${c_sources}/include/lowlands.h DESTINATION include)
write_basic_package_version_file(${LOWLANDS_GENERATED}/lowlands-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/lowlands-config.cmake
              ${LOWLANDS_GENERATED}/lowlands-config-version.cmake DESTINATION ${package})
