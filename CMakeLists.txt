cmake_minimum_required(VERSION 3.21...4.1)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS python/lowlands/_version.py)
file(STRINGS python/lowlands/_version.py release REGEX "^__version__")
string(REGEX MATCH "[0-9.]+" release "${release}")
project(lowlands VERSION ${release} LANGUAGES CXX)

option(LOWLANDS_NATIVE "Tune for this machine's processor, and run on no older one" OFF)
option(LOWLANDS_PYTHON "Build the Python extension modules" OFF)
option(LOWLANDS_AVX2_TIER "Give the Python package a second core for x86-64-v3 processors" ON)
option(LOWLANDS_INSTALL "Install the C and C++ libraries" ${PROJECT_IS_TOP_LEVEL})
option(LOWLANDS_WERROR "Treat warnings as errors" OFF)
set(LOWLANDS_ONLY "" CACHE STRING "Build only these games, for quicker work on one")

include(cmake/core.cmake)

# The name, which is also the data file's, and the C++ namespace and Python subpackage.
lowlands_add_game(lowlands tiefland)
lowlands_add_game(rising-tide rising_tide)
lowlands_add_game(tipperary tipperary)
lowlands_add_game(arle arle)

lowlands_generate_catalog()
lowlands_add_core(lowlands_core ${LOWLANDS_BASELINE})
add_library(lowlands::core ALIAS lowlands_core)

if(NOT SKBUILD)
  include(cmake/embedding.cmake)
  add_executable(train_arle EXCLUDE_FROM_ALL tools/train_arle.cpp)
  lowlands_configure(train_arle ${LOWLANDS_BASELINE})
  target_link_libraries(train_arle PRIVATE lowlands_core)
endif()

if(LOWLANDS_PYTHON)
  include(cmake/python.cmake)
endif()
