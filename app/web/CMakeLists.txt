# The program for the browser, and the site around it. On the desktop this only gives the linter something to read.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT EMSCRIPTEN)
    add_library(hotlab_web OBJECT EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(hotlab_web PRIVATE hotlab_app Qt6::GuiPrivate)
    return()
endif()

list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
target_sources(hotlab_app PRIVATE ${sources})
target_link_libraries(hotlab_app PRIVATE Qt6::CorePrivate)

# The time goes into the model and into Qt's painting, so the rest is built to be small.
target_compile_options(hotlab_app PRIVATE -Os)

find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport)
qt_add_executable(hotlab main.cpp)
target_link_libraries(hotlab PRIVATE hotlab_app)
set_target_properties(hotlab PROPERTIES
    QT_WASM_PTHREAD_POOL_SIZE 4 # more are started as they are needed
    QT_WASM_INITIAL_MEMORY 128MB
    QT_WASM_MAXIMUM_MEMORY 2GB # Qt's own JavaScript takes a higher address for a negative one
    QT_WASM_EXTRA_EXPORTED_METHODS "HEAP8,HEAPU8,stringToNewUTF8,UTF8ToString"
    LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/bridge.js)
target_link_options(hotlab PRIVATE --js-library=${CMAKE_CURRENT_SOURCE_DIR}/bridge.js -Wno-pthreads-mem-growth
    -sEXPORTED_FUNCTIONS=_main,_free,_hotlabCallProgram,__embind_initialize_bindings
    -sPTHREAD_POOL_SIZE_STRICT=0 -sDEFAULT_PTHREAD_STACK_SIZE=2MB -sENVIRONMENT=web,worker
    -sMALLOC=mimalloc) # the usual allocator has one lock for all threads

install(FILES ${PROJECT_BINARY_DIR}/hotlab.js ${PROJECT_BINARY_DIR}/hotlab.wasm ../packaging/hotlab.svg DESTINATION .)
install(DIRECTORY site/ DESTINATION .)
install(FILES ../packaging/copyright DESTINATION licences RENAME hotlab.txt)
install(DIRECTORY ${HOTLAB_LICENCE_DIR}/ DESTINATION licences)
