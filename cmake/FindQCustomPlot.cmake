# Finds QCustomPlot for Qt 6, and names it QCustomPlot::QCustomPlot.
#
# QCustomPlot_ROOT may name a folder. If it holds qcustomplot.cpp, as the download from qcustomplot.com does, that file
# is compiled here. Otherwise an installed library is looked for: first under that folder, then on the system.
find_file(QCustomPlot_SOURCE qcustomplot.cpp PATHS ${QCustomPlot_ROOT} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
if(QCustomPlot_SOURCE)
    cmake_path(GET QCustomPlot_SOURCE PARENT_PATH QCustomPlot_INCLUDE_DIR)
    set(code QCustomPlot_SOURCE)
else()
    find_path(QCustomPlot_INCLUDE_DIR qcustomplot.h)
    # Debian's name; Fedora's, openSUSE's and Arch's; then those of the library's own makefile.
    find_library(QCustomPlot_LIBRARY NAMES QCustomPlotQt6 qcustomplot-qt6 qcustomplot qcustomplot2 NAMES_PER_DIR)
    set(code QCustomPlot_LIBRARY)
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(QCustomPlot REQUIRED_VARS ${code} QCustomPlot_INCLUDE_DIR REASON_FAILURE_MESSAGE
    "Install QCustomPlot for Qt 6, or give the folder that holds qcustomplot.cpp with -DQCustomPlot_ROOT=FOLDER.")
if(NOT QCustomPlot_FOUND)
    return()
endif()

if(QCustomPlot_SOURCE)
    add_library(qcustomplot STATIC ${QCustomPlot_SOURCE} ${QCustomPlot_INCLUDE_DIR}/qcustomplot.h)
    # Its code mixes enums in ways that C++20 warns of, and its warnings are not ours to mend.
    set_target_properties(qcustomplot PROPERTIES AUTOMOC ON CXX_STANDARD 17 COMPILE_WARNING_AS_ERROR OFF)
    target_link_libraries(qcustomplot PRIVATE Qt6::Widgets Qt6::PrintSupport)
else()
    add_library(qcustomplot UNKNOWN IMPORTED GLOBAL)
    set_target_properties(qcustomplot PROPERTIES IMPORTED_LOCATION ${QCustomPlot_LIBRARY}
        INTERFACE_COMPILE_DEFINITIONS QCUSTOMPLOT_USE_LIBRARY)
endif()
target_include_directories(qcustomplot SYSTEM INTERFACE ${QCustomPlot_INCLUDE_DIR})
target_link_libraries(qcustomplot INTERFACE Qt6::Widgets Qt6::PrintSupport)
add_library(QCustomPlot::QCustomPlot ALIAS qcustomplot)
