find_package(Qt6 REQUIRED COMPONENTS Test)

# One program for each group of folders, with a suite in each file. `PROGRAM SUITE [FUNCTION]` runs one suite.
function(add_test_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES;PRECOMPILE")
    list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})
    add_executable(${name} EXCLUDE_FROM_ALL support/suites.cpp ${sources})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE Qt6::Test ${arg_LIBRARIES})
    target_compile_definitions(${name} PRIVATE HOTLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
    target_precompile_headers(${name} PRIVATE <QTest> ${arg_PRECOMPILE})
    add_dependencies(test_programs ${name})
    add_test(NAME ${name} COMMAND ${name})
    # On Windows, Qt Test would report to the debugger when it has no console.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QT_FORCE_STDERR_LOGGING=1")
endfunction()

# The means to hold the two engines against each other.
file(GLOB sources CONFIGURE_DEPENDS agreement/*.cpp)
add_library(hotlab_agreement STATIC EXCLUDE_FROM_ALL ${sources})
target_link_libraries(hotlab_agreement PUBLIC hotlab_model)
add_executable(hotlab_compare EXCLUDE_FROM_ALL compare/main.cpp)
target_link_libraries(hotlab_compare PRIVATE hotlab_agreement Qt6::Core)

# The model against real servers. `./lab real` installs them and their clients.
file(GLOB sources CONFIGURE_DEPENDS real/*.cpp)
add_executable(hotlab_real EXCLUDE_FROM_ALL ${sources})
target_link_libraries(hotlab_real PRIVATE hotlab_model Qt6::Core hiredis pq)

# What the fuzzers check. Every build replays their findings and lints their entry; only a sanitized one links it.
file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(hotlab_fuzz_targets STATIC EXCLUDE_FROM_ALL ${sources})
target_link_libraries(hotlab_fuzz_targets PUBLIC hotlab_model Qt6::Core)
add_library(hotlab_fuzz_entry OBJECT EXCLUDE_FROM_ALL fuzz/libfuzzer/entry.cpp)
target_link_libraries(hotlab_fuzz_entry PUBLIC hotlab_fuzz_targets)
if(HOTLAB_SANITIZE STREQUAL address)
    # Built as the model is: the linker takes its templates from whichever comes first, the JSON parser among them.
    foreach(target hotlab_fuzz_targets hotlab_fuzz_entry)
        target_compile_options(${target} PRIVATE -O1 -fsanitize=fuzzer-no-link)
    endforeach()
    add_executable(hotlab_fuzz EXCLUDE_FROM_ALL)
    target_link_libraries(hotlab_fuzz PRIVATE hotlab_fuzz_entry)
    target_link_options(hotlab_fuzz PRIVATE -fsanitize=fuzzer)
else()
    target_compile_options(hotlab_fuzz_targets PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
endif()

add_custom_target(test_programs)
add_dependencies(test_programs hotlab hotlab_compare)
add_test_program(accuracy_tests FOLDERS accuracy LIBRARIES hotlab_agreement PRECOMPILE <nlohmann/json.hpp>)
if(LINUX)
    set(linux_only linux)
endif()
add_test_program(command_tests FOLDERS commands ${linux_only} LIBRARIES hotlab_agreement PRECOMPILE <nlohmann/json.hpp>)
if(LINUX)
    target_sources(command_tests PRIVATE real/server.cpp)
endif()
set(shell_program $<IF:$<PLATFORM_ID:Windows>,hotlab_console,hotlab>)
target_compile_definitions(command_tests PRIVATE HOTLAB_PROGRAM="$<TARGET_FILE:${shell_program}>")
add_test_program(model_tests FOLDERS model LIBRARIES hotlab_fuzz_targets PRECOMPILE <nlohmann/json.hpp> <fmt/format.h>)
foreach(program command_tests model_tests)
    target_sources(${program} PRIVATE ${PROJECT_SOURCE_DIR}/app/desktop/zones.cpp)
endforeach()
option(HOTLAB_ADAPT_QT_TO_LIBCXX "Link model_tests with libc++ although Qt was built for libstdc++" OFF)
add_library(hotlab_qt_adapters OBJECT EXCLUDE_FROM_ALL libcxx/qt_adapters.cpp)
target_link_libraries(hotlab_qt_adapters PUBLIC hotlab_options Qt6::Core)
if(HOTLAB_ADAPT_QT_TO_LIBCXX)
    target_link_libraries(model_tests PRIVATE hotlab_qt_adapters)
endif()
add_test_program(window_tests FOLDERS window LIBRARIES hotlab_app PRECOMPILE <QtWidgets>)
add_test_program(monkey_tests FOLDERS monkey LIBRARIES hotlab_app)
target_sources(monkey_tests PRIVATE window/driver.cpp)

# Qt's hand-overs between threads are announced to ThreadSanitizer by wrapping these calls.
add_library(hotlab_handovers OBJECT EXCLUDE_FROM_ALL sanitizers/handovers.cpp)
target_link_libraries(hotlab_handovers PUBLIC hotlab_options Qt6::Core)
if(HOTLAB_SANITIZE STREQUAL thread)
    target_link_libraries(monkey_tests PRIVATE hotlab_handovers)
    target_link_options(monkey_tests PRIVATE
        LINKER:--wrap=_ZN11QThreadPool5startESt8functionIFvvEEi
        LINKER:--wrap=_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv)
endif()

# Timings are printed, never judged, so this is no test.
file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(hotlab_bench EXCLUDE_FROM_ALL ${sources})
target_link_libraries(hotlab_bench PRIVATE hotlab_app Qt6::Test)
