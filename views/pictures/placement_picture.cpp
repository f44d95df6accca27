#include "views/pictures/placement_picture.h"

#include "model/wording/key_path.h"
#include "views/panels/key_map_view.h"
#include "views/style/cards.h"
#include "views/style/widgets.h"

#include <QHBoxLayout>
#include <QHelpEvent>
#include <QPainter>
#include <QScrollArea>
#include <QToolTip>

namespace hotlab {

/// Two lines for each name: its rates, and its arithmetic.
class NameList : public QWidget {
public:
    void showNames(std::vector<PathName> names) {
        names_ = std::move(names);
        QStringList spoken;
        for (const PathName& name : names_)
            spoken.push_back(qt(describe(name)));
        setAccessibleDescription(spoken.join('\n'));
        setMinimumHeight(static_cast<int>(names_.size()) * rowPx);
        update();
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QPainter painter(this);
        for (int row = event->rect().top() / rowPx; row <= event->rect().bottom() / rowPx && row < std::ssize(names_);
             ++row) {
            const PathName& name = names_[static_cast<std::size_t>(row)];
            const QRect line(0, row * rowPx + 2, width() - 6, 16);
            const QString rates =
                qt(formatRate(name.perS[Write]) + " writes, " + formatRate(name.perS[Read]) + " reads /s");
            painter.fillRect(0, row * rowPx, line.width(), 1, theme().grid);
            // The end of a name holds its bucket and salt, so the middle gives way.
            const int room = line.width() - widthOf(rates, TextRole::Small) - 6;
            drawLine(painter, line,
                     QFontMetrics(fontOf(TextRole::Section)).elidedText(qt(name.label), Qt::ElideMiddle, room),
                     TextRole::Section, theme().hot);
            drawLine(painter, line, rates, TextRole::Small, theme().muted, Qt::AlignRight);
            drawLine(painter, line.translated(0, 16), qt(name.detail), TextRole::Body, theme().text);
        }
    }

    bool event(QEvent* event) override {
        if (event->type() != QEvent::ToolTip)
            return QWidget::event(event);
        const auto* help = static_cast<QHelpEvent*>(event);
        if (const auto row = static_cast<std::size_t>(help->y() / rowPx); row < names_.size())
            QToolTip::showText(help->globalPos(), plainTip(qt(describe(names_[row]))), this);
        return true;
    }

private:
    static constexpr int rowPx = 37;
    std::vector<PathName> names_;
};

PlacementPicture::PlacementPicture(Intents* intents)
    : map_(new KeyMapView(intents)), title_(new PlainLabel(TextRole::Title)),
      summary_(new PlainLabel(TextRole::Small, "muted", 2)), names_(new NameList) {
    identify(this, "placement", "Where the key lands");
    map_->setObjectName("placementMap");
    summary_->setObjectName("pathSummary");
    identify(names_, "pathNames", "Stored names");
    QScrollArea* scroll = newScrollArea(names_);
    scroll->setFocusPolicy(Qt::TabFocus);
    scroll->setAccessibleName("The key's stored names");
    names_->setAutoFillBackground(false);
    scroll->viewport()->setAutoFillBackground(false);

    auto* list = new QVBoxLayout;
    list->setContentsMargins(0, 9, 0, 6);
    list->setSpacing(3);
    list->addWidget(title_);
    list->addWidget(summary_);
    list->addWidget(scroll, 1);
    scroll->setMinimumWidth(384);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(map_, 1);
    row->addLayout(list, 1);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
}

void PlacementPicture::showMoment(const Moment& moment) {
    const std::string& key = keyAt(moment);
    map_->showMap(key == moment.key ? moment.map : keyMapAt(*drawing_->run, moment.timeS, key), key,
                  moment.settings.cluster.kind, moment.shard);
    KeyPath path = pathOf(*drawing_->run, moment.timeS, moment.report.span, key);
    title_->setText(qt(path.namesTitle));
    summary_->setText(qt(path.summary));
    if (path.cacheEntry)
        path.names.insert(path.names.begin(), *path.cacheEntry);
    names_->showNames(std::move(path.names));
}

} // namespace hotlab
