#include "views/plots/plot_picture.h"

#include "model/lesson/evidence.h"
#include "views/plots/plot_specs.h"
#include "views/style/widgets.h"

#include <QApplication>
#include <memory>

namespace hotlab {
namespace {

bool isOfOneMoment(std::string_view id) {
    return id == pictures::flow || id == pictures::ring || id == pictures::skew;
}

void paintLaidOut(Picture& picture, QSize size, const std::function<void()>& fill, QCPPainter& painter) {
    picture.setAttribute(Qt::WA_DontShowOnScreen);
    picture.setAttribute(Qt::WA_QuitOnClose, false);
    picture.setStyleSheet(styleSheetOf(theme()));
    picture.setFixedSize(size);
    picture.show();
    fill();
    QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    paintWidget(picture, painter);
}

} // namespace

std::vector<PlotName> plotNamesOf(const PlottedRuns& runs) {
    std::vector<PlotName> names{{heatmapId, "Heatmap"}};
    if (runs.pinned)
        names.push_back({pinnedHeatmapId, "Heatmap of the pinned run"});
    for (const PlotSpec& spec : allPlots(*runs.drawing, runs.pinned.get()))
        names.push_back({spec.id, spec.title});
    return names;
}

std::vector<PlotName> pictureNamesOf(const PlottedRuns& runs) {
    std::vector<PlotName> names = plotNamesOf(runs);
    for (const Choice& kind : pictureKinds())
        if (isOfOneMoment(kind.name))
            names.push_back({qt(kind.name), qt(kind.label)});
    return names;
}

void paintPicture(Picture& picture, QSize size, const DrawingPtr& drawing, const Moment& moment, QCPPainter& painter) {
    paintLaidOut(
        picture, size,
        [&] {
            picture.showDrawing(drawing);
            picture.showMoment(moment);
        },
        painter);
}

void paintPlot(const PlottedRuns& runs, const QString& id, QSize size, QCPPainter& painter) {
    Intents unheard;
    const std::unique_ptr<Picture> picture(newPicture({id, runs.shown}, &unheard));
    picture->follow(runs.followed);
    if (id != heatmapId && id != pinnedHeatmapId)
        picture->showBackdrop({runs.pinned, "pinned"});
    const DrawingPtr& drawing = id == pinnedHeatmapId ? runs.pinned : runs.drawing;
    if (isOfOneMoment(id.toStdString()))
        paintPicture(*picture, size, drawing,
                     runs.moment
                         ? *runs.moment
                         : momentOf(*drawing->run, runs.focus.value_or(Focus{drawing->scenario().start.durationS})),
                     painter);
    else
        paintLaidOut(
            *picture, size, [&] { picture->showDrawing(drawing); }, painter);
}

} // namespace hotlab
