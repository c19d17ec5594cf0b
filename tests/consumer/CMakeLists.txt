# Another project, which takes lowlands from LOWLANDS_SOURCE or else from an installed package.
cmake_minimum_required(VERSION 3.21...4.1)
project(consumer LANGUAGES C)

option(C_ONLY "Be a project that knows nothing of C++" OFF)
if(NOT C_ONLY)
  enable_language(CXX)
endif()

if(LOWLANDS_SOURCE)
  add_subdirectory(${LOWLANDS_SOURCE} lowlands)
else()
  find_package(lowlands 1.0 CONFIG REQUIRED)
endif()

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(examples ${PROJECT_SOURCE_DIR}/../../examples)

function(add_program name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE lowlands::${library})
  target_compile_options(${name} PRIVATE -Wall -Wextra -Werror $<$<COMPILE_LANGUAGE:C>:-pedantic>)
endfunction()

add_program(transcript transcript.c c)
add_program(misuse misuse.c c)
add_program(reopen reopen.c c)
add_program(example_c ${examples}/play.c c)
if(NOT C_ONLY)
  add_program(consumer consumer.cpp core)
  add_program(example_cpp ${examples}/play.cpp core)
endif()
