find_package(Boost 1.81 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(MD_INCLUDE_DIR md5.h REQUIRED)
find_library(MD_LIBRARY md REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(hotlab_model STATIC ${sources})
target_link_libraries(hotlab_model PUBLIC hotlab_options Boost::headers fmt::fmt nlohmann_json::nlohmann_json)
target_include_directories(hotlab_model SYSTEM PRIVATE ${CSV_INCLUDE_DIR} ${MD_INCLUDE_DIR})
target_link_libraries(hotlab_model PRIVATE FastFloat::fast_float Threads::Threads ${CSV_LIBRARY} ${MD_LIBRARY})

# A folder is one unity batch, so that the compiler sees the whole of an engine at once.
set_target_properties(hotlab_model PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

# Nothing reads errno after a square root, and without it one is a single instruction.
target_compile_options(hotlab_model PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-math-errno>)

# On Arm, compilers would fuse a multiplication with an addition. That rounds differently, and so changes a run.
target_compile_options(hotlab_model PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)

# Sanitized builds optimise only the model, where the time goes. The fuzzers are guided by its coverage.
if(HOTLAB_SANITIZE)
    target_compile_options(hotlab_model PRIVATE -O1
        $<$<STREQUAL:${HOTLAB_SANITIZE},address>:-fsanitize=fuzzer-no-link>)
endif()
