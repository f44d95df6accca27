# A Windows program either always has a console or never has one, so Hotlab is linked twice. A double click on
# hotlab.exe opens the window alone. In a shell, `hotlab` means hotlab.com, which the shell waits for.
enable_language(RC)
configure_file(hotlab.rc.in hotlab.rc @ONLY)

function(add_windows_program name)
    add_executable(${name} ${ARGN} main.cpp ${CMAKE_CURRENT_BINARY_DIR}/hotlab.rc)
    target_link_libraries(${name} PRIVATE hotlab_app)
    set_target_properties(${name} PROPERTIES qt_no_entrypoint ON) # MinGW calls main() in both kinds
    qt_import_plugins(${name} INCLUDE Qt6::QOffscreenIntegrationPlugin EXCLUDE_BY_TYPE styles)
endfunction()

add_windows_program(hotlab WIN32)
add_windows_program(hotlab_console)
set_target_properties(hotlab_console PROPERTIES OUTPUT_NAME hotlab SUFFIX .com)
