# The C library and goldens.c, for a cross compiler.
cmake_minimum_required(VERSION 3.21...4.1)
project(platforms LANGUAGES C CXX)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_subdirectory(../.. lowlands)
add_executable(goldens goldens.c)
target_link_libraries(goldens PRIVATE lowlands::c)
