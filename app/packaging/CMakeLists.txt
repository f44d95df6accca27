include(GNUInstallDirs)
set(documents ${CMAKE_INSTALL_DATAROOTDIR}/doc/hotlab)

install(TARGETS hotlab)
install(FILES copyright DESTINATION ${documents})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${documents} OPTIONAL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${documents})

if(UNIX)
    add_executable(hotlab_manual main.cpp)
    target_link_libraries(hotlab_manual PRIVATE hotlab_app)
    add_custom_command(OUTPUT hotlab.1.gz DEPENDS hotlab_manual VERBATIM
        COMMAND hotlab_manual hotlab.1
        COMMAND gzip -9nf hotlab.1)
    add_custom_target(manual_page ALL DEPENDS hotlab.1.gz)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hotlab.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(UNIX AND NOT APPLE)
    install(FILES hotlab.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
    install(FILES hotlab.svg DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps)
    install(FILES hotlab.png DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/256x256/apps)
    set(CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_NAME hotlab)
set(CPACK_PACKAGE_CONTACT "Hotlab maintainers <maintainers@hotlab.invalid>" CACHE STRING "Who answers for the package")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "desktop lab for hot partitions")
set(CPACK_PACKAGE_DESCRIPTION "Simulates a hot key on DynamoDB, Cassandra, Redis, Postgres, Kafka, Kinesis and Bigtable,
and shows what salting, time buckets, caching and aggregation do about it.")
set(CPACK_RESOURCE_FILE_LICENSE ${CMAKE_CURRENT_SOURCE_DIR}/copyright)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# No linker sees the platform plugins or the font.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
include(CPack)
