cmake_minimum_required(VERSION 3.25)
project(Hotlab VERSION 0.1.0 DESCRIPTION "A desktop lab for hot partitions" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # so that the installed program finds a Qt that is not the system's
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Every target takes the include root and the warnings from here.
add_library(hotlab_options INTERFACE)
target_include_directories(hotlab_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(hotlab_options INTERFACE
    "$<IF:$<CXX_COMPILER_ID:MSVC>,/W4;/utf-8,-Wall;-Wextra;-Wpedantic;-Wshadow>"
    # g++ 12 sees overlaps that are not there in "text" + std::string.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
if(MINGW)
    # A unity batch has more sections than a plain object file holds. The stack is made as large as on Linux.
    target_compile_options(hotlab_options INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
    target_link_options(hotlab_options INTERFACE LINKER:--stack,8388608)
endif()

if(EMSCRIPTEN)
    target_compile_options(hotlab_options INTERFACE -pthread -fwasm-exceptions -msimd128)
endif()

set(HOTLAB_SANITIZE "" CACHE STRING "With Clang: address (with undefined behaviour and the fuzzers) or thread")
if(HOTLAB_SANITIZE)
    set(sanitizers -fsanitize=$<IF:$<STREQUAL:${HOTLAB_SANITIZE},address>,address$<COMMA>undefined,thread>)
    target_compile_options(hotlab_options INTERFACE ${sanitizers} -fno-sanitize-recover=all -gline-tables-only)
    target_compile_definitions(hotlab_options INTERFACE _GLIBCXX_ASSERTIONS)
    target_link_options(hotlab_options INTERFACE ${sanitizers})
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)

add_subdirectory(model)
add_subdirectory(views)
add_subdirectory(app)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
