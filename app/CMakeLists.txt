find_package(Qt6 REQUIRED COMPONENTS Widgets)
find_package(ZLIB REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(hotlab_app STATIC ${sources})
set_target_properties(hotlab_app PROPERTIES AUTOMOC ON)
target_link_libraries(hotlab_app PUBLIC hotlab_model hotlab_views Qt6::Widgets)
target_link_libraries(hotlab_app PRIVATE ZLIB::ZLIB)
target_compile_definitions(hotlab_app PRIVATE HOTLAB_VERSION="${PROJECT_VERSION}")
target_precompile_headers(hotlab_app PRIVATE <QtWidgets>)

file(GLOB presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/presets/*.json)
qt_add_resources(hotlab_app presets BASE ${PROJECT_SOURCE_DIR} PREFIX /
    FILES ${presets} ${PROJECT_SOURCE_DIR}/presets/order.txt)
qt_add_resources(hotlab_app icon BASE packaging PREFIX / FILES packaging/hotlab.png)

if(WIN32)
    # Qt's offscreen platform finds no font by itself there, and the window is laid out for this one.
    find_path(HOTLAB_FONT_DIR DejaVuSans.ttf REQUIRED DOC "The folder of DejaVuSans.ttf and DejaVuSans-Bold.ttf")
    qt_add_resources(hotlab_app fonts BASE ${HOTLAB_FONT_DIR} PREFIX /fonts
        FILES ${HOTLAB_FONT_DIR}/DejaVuSans.ttf ${HOTLAB_FONT_DIR}/DejaVuSans-Bold.ttf)
    add_subdirectory(packaging/windows)
else()
    add_executable(hotlab main.cpp)
    target_link_libraries(hotlab PRIVATE hotlab_app)
endif()
if(APPLE)
    include(packaging/macos/bundle.cmake)
endif()

add_subdirectory(packaging)
