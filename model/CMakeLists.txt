find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(hotlab_model STATIC ${sources})
target_link_libraries(hotlab_model PUBLIC hotlab_options Boost::headers fmt::fmt nlohmann_json::nlohmann_json)
