# What C and C++ programs link: the shared C library, and the package that find_package reads.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(c_sources ${PROJECT_SOURCE_DIR}/src/c)
add_library(lowlands_c SHARED ${c_sources}/lowlands.cpp)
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
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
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
