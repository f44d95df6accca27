find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport)
find_package(QCustomPlot REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(hotlab_views STATIC ${sources})
set_target_properties(hotlab_views PROPERTIES AUTOMOC ON)
target_link_libraries(hotlab_views PUBLIC hotlab_model Qt6::Widgets Qt6::PrintSupport QCustomPlot::QCustomPlot)
target_precompile_headers(hotlab_views PRIVATE <QtWidgets> <qcustomplot.h>)
