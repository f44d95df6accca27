#include "views/pictures/placement_picture.h"

#include "model/wording/key_path.h"
#include "views/panels/key_map_view.h"
#include "views/style/cards.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollArea>
#include <QToolTip>

namespace hotlab {

/// Two lines for each stored name, or each stage of the key's path: its rates, and what happens there.
class StopList : public QWidget {
public:
    explicit StopList(QColor Theme::*labelColour) : labelColour_(labelColour) {}

    void showStops(std::vector<PathStop> stops) {
        stops_ = std::move(stops);
        QStringList spoken;
        for (const PathStop& stop : stops_)
            spoken.push_back(qt(describe(stop)));
        setAccessibleDescription(spoken.join('\n'));
        setFixedHeight(static_cast<int>(stops_.size()) * rowPx);
        update();
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QPainter painter(this);
        for (int row = event->rect().top() / rowPx; row <= event->rect().bottom() / rowPx && row < std::ssize(stops_);
             ++row) {
            const PathStop& stop = stops_[static_cast<std::size_t>(row)];
            const QRect line(0, row * rowPx + 2, width() - 6, 16);
            const QString rates =
                qt(formatRate(stop.perS[Write]) + " writes, " + formatRate(stop.perS[Read]) + " reads /s");
            painter.fillRect(0, row * rowPx, line.width(), 1, theme().grid);
            const int room = line.width() - widthOf(rates, TextRole::Small) - 6;
            drawTextLine(painter, line, elidedName(stop.label, TextRole::Section, room), TextRole::Section,
                         stop.idle ? theme().muted : theme().*labelColour_);
            drawTextLine(painter, line, rates, TextRole::Small, theme().muted, Qt::AlignRight);
            drawTextLine(painter, line.translated(0, 16), qt(stop.detail), TextRole::Body,
                         stop.idle ? theme().muted : theme().text);
        }
    }

    bool event(QEvent* event) override {
        if (event->type() != QEvent::ToolTip)
            return QWidget::event(event);
        const auto* help = static_cast<QHelpEvent*>(event);
        if (const auto row = static_cast<std::size_t>(help->y() / rowPx); row < stops_.size())
            QToolTip::showText(help->globalPos(), plainTip(qt(describe(stops_[row]))), this);
        return true;
    }

private:
    static constexpr int rowPx = 37;
    QColor Theme::*labelColour_;
    std::vector<PathStop> stops_;
};

PlacementPicture::PlacementPicture(Intents* intents, bool withStages)
    : map_(new KeyMapView(intents)), title_(new PlainLabel(TextRole::Title)),
      summary_(new PlainLabel(TextRole::Small, "muted", 2)), names_(new StopList(&Theme::key)),
      stages_(new StopList(&Theme::accent)) {
    identify(this, "placement", "Where the key lands");
    map_->setObjectName("placementMap");
    summary_->setObjectName("pathSummary");
    identify(names_, "pathNames", "Stored names");
    identify(stages_, "pathStages", "From the app to the store");
    QLabel* stagesTitle = newPlainLabel("", stages_->accessibleName(), TextRole::Title);
    QWidget* lists = newPanel(newColumn({names_, FixedSpace{12}, stagesTitle, stages_, SpareSpace{}}, {.margins = {}}));
    stagesTitle->setVisible(withStages);
    stages_->setVisible(withStages);
    QScrollArea* scroll = newScrollArea(lists);
    scroll->setFocusPolicy(Qt::TabFocus);
    scroll->setAccessibleName("The key's stored names");
    lists->setAutoFillBackground(false);
    scroll->viewport()->setAutoFillBackground(false);
    scroll->setMinimumWidth(withStages ? 350 : 310);

    QLayout* list = newColumn({title_, summary_, {scroll, 1}}, {.margins = {0, 9, 0, 6}, .spacing = 3});
    setLayout(newRow({{map_, withStages ? 1 : 2}, {list, 1}}, {.margins = {}}));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
}

void PlacementPicture::showMoment(const Moment& moment) {
    const std::string& key = keyAt(moment);
    map_->showMap(key == moment.key ? moment.map : keyMapAt(*drawing_->run, moment.drawnAtS, key), key, moment);
    KeyPath path = pathOf(*drawing_->run, moment.drawnAtS, moment.report.span, key);
    title_->setText(qt(path.namesTitle));
    summary_->setText(qt(path.summary));
    if (path.cacheEntry)
        path.names.insert(path.names.begin(), *path.cacheEntry);
    names_->showStops({path.names.begin(), path.names.end()});
    stages_->showStops(std::move(path.stages));
}

} // namespace hotlab
