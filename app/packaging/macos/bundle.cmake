# Makes the program a bundle, Hotlab.app. A link to the program inside it keeps `build/hotlab` working.
set(icon ${CMAKE_CURRENT_LIST_DIR}/hotlab.icns)
target_sources(hotlab PRIVATE ${icon})
set_source_files_properties(${icon} PROPERTIES MACOSX_PACKAGE_LOCATION Resources)
set_target_properties(hotlab PROPERTIES
    MACOSX_BUNDLE ON
    OUTPUT_NAME Hotlab
    MACOSX_BUNDLE_BUNDLE_NAME Hotlab
    MACOSX_BUNDLE_GUI_IDENTIFIER invalid.hotlab.Hotlab
    MACOSX_BUNDLE_ICON_FILE hotlab.icns
    MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION}
    MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})
add_custom_command(TARGET hotlab POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E create_symlink Hotlab.app/Contents/MacOS/Hotlab ${PROJECT_BINARY_DIR}/hotlab)
