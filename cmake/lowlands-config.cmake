# find_package(lowlands CONFIG) gives lowlands::core for C++ and lowlands::c for C.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/lowlands-targets.cmake)
