#include "views/pictures/picture_tabs.h"

#include "model/base/limits.h"
#include "model/lesson/evidence.h"
#include "views/flow/flow_view.h"
#include "views/panels/detail_card.h"
#include "views/plots/heat_plot.h"
#include "views/plots/plots_card.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

#include <QButtonGroup>
#include <QCompleter>
#include <QGridLayout>
#include <QStringListModel>

namespace hotlab {

namespace {

bool isElsewhere(const NamedKey& key, ListIndexes followed) {
    const ListIndexes at = key.source.at;
    return key.source.isHot() ? at.family != followed.family || at.hotKey != followed.hotKey
                              : key.rank > 0 && at.family != followed.family;
}

} // namespace

PictureTabs::PictureTabs(Intents* intents)
    : intents_(intents), grid_(new QGridLayout), tabs_(new QButtonGroup(this)), key_(new QLineEdit),
      keyRow_(new QWidget), suggestions_(new QStringListModel(this)), flow_(new FlowView(intents)),
      plots_(new PlotsCard(intents)),
      details_(new DetailCard), pictures_{{qt(pictures::flow), flow_}, {qt(pictures::plots), plots_}} {
    identify(this, "pictures", "Pictures of the run");
    setLook(this, "card");
    QBoxLayout* head = newRow({}, {.margins = {8, 3, 6, 0}, .spacing = 3});
    for (const auto& [id, text] : {std::pair{pictures::flow, "Flow"}, std::pair{pictures::plots, "Over time"},
                                   std::pair{pictures::ring, "Placement"}, std::pair{pictures::skew, "Skew"}}) {
        QPushButton* tab = newButton("view:" + qt(id), text, "chip", [this, own = qt(id)] { choose(own); });
        tab->setCheckable(true);
        tab->setFixedHeight(23);
        tabs_->addButton(tab);
        head->addWidget(tab);
    }

    identify(key_, "followedKey", "The key to follow");
    key_->setFont(fontOf(TextRole::Body));
    key_->setFixedHeight(21);
    key_->setPlaceholderText("any key");
    key_->setMaxLength(static_cast<int>(limits::textBytes));
    key_->setToolTip(plainTip("Any key: a hot key, a background key such as key:7, or one of your own (Ctrl+F)"));
    key_->setCompleter(new QCompleter(suggestions_, key_));
    connect(key_, &QLineEdit::textChanged, this, &PictureTabs::showAgain);
    connect(key_, &QLineEdit::textChanged, this, &PictureTabs::followTypedKey);
    connect(key_, &QLineEdit::returnPressed, this, [this] { window()->setFocus(); }); // so that Space pauses
    QLabel* label = newFieldLabel("Follow");
    setLook(label, "muted");
    keyRow_->setLayout(newRow({label, key_}, {.margins = {}}));
    keyRow_->setMaximumWidth(260);
    keyRow_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    head->addStretch(1);
    head->addWidget(keyRow_, 4);

    setLayout(newColumn({head, {grid_, 1}}, {.margins = {3, 3, 3, 3}, .spacing = 0}));
    grid_->setSpacing(0);
    grid_->setRowStretch(0, 1);
    grid_->addWidget(flow_, 0, 0);
    flow_->setProperty("plotId", qt(pictures::flow));
    plots_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    choose(qt(pictures::flow));
}

void PictureTabs::choose(const QString& id) {
    if (!pictures_.contains(id)) {
        pictures_[id] = newPicture({id}, intents_);
        grid_->addWidget(pictures_[id], 0, 0, 1, 2);
    }
    chosen_ = id;
    findChild<QPushButton*>("view:" + id)->setChecked(true);

    const bool isFlow = id == qt(pictures::flow);
    grid_->removeWidget(plots_);
    grid_->removeWidget(details_);
    grid_->addWidget(plots_, 0, isFlow ? 1 : 0, isFlow ? 2 : 1, isFlow ? 1 : 2);
    grid_->addWidget(details_, 1, 0, 1, isFlow ? 1 : 2);
    plots_->setBesideFlow(isFlow);
    details_->setUnderFlow(isFlow);
    arrange();
    if (drawing_)
        showDrawing(DrawingPtr(drawing_));
}

/// The flow comes first where there is no room for the heatmap beside it.
void PictureTabs::arrange() {
    constexpr int leastWidthForBoth = 620;
    constexpr int leastWidthForKey = 440;
    constexpr int flowFooterPx = 22;
    const bool isFlow = chosen_ == qt(pictures::flow);
    const bool hasBoth = isFlow && width() >= leastWidthForBoth;
    for (const auto& [id, picture] : pictures_)
        picture->setVisible(id == chosen_ || (picture == plots_ && hasBoth));
    keyRow_->setVisible((isFlow || chosen_ == qt(pictures::ring)) && width() >= leastWidthForKey);
    flow_->standBeside(hasBoth ? plots_->heatmap() : nullptr);

    // Few shards need little of a heatmap, and their flow draws more.
    const Discipline rule =
        drawing_ ? drawing_->run->frames.front().snapshot.plan->table().rule() : Discipline::SheddingQueue;
    const bool drawsMore = rule == Discipline::Pool || rule == Discipline::Log;
    const int bodyPx = height() - 32;
    const int detailsPx =
        isFlow ? std::clamp(bodyPx * (drawsMore ? 26 : 34) / 100, 84, 240) : std::clamp(bodyPx / 6, 64, 110);
    details_->setFixedHeight(detailsPx);
    const bool hasOneRow = drawing_ && drawing_->series.shards.rows == 1 && drawing_->series.tableLoad.empty();
    const int heatPx = drawsMore ? bodyPx * (hasOneRow ? 28 : 55) / 100 : bodyPx - detailsPx - flowFooterPx;
    plots_->setHeatmapPx(isFlow ? heatPx : 0);
    const int flowShare = isFlow && !hasBoth ? 100 : (drawsMore ? 60 : 48);
    if (grid_->columnStretch(0) == flowShare)
        return; // setting it again would lay the whole window out again
    grid_->setColumnStretch(0, flowShare);
    grid_->setColumnStretch(1, 100 - flowShare);
}

void PictureTabs::resizeEvent(QResizeEvent* /*event*/) {
    const bool hadPlots = !plots_->isHidden();
    arrange();
    if (!hadPlots && !plots_->isHidden() && drawing_)
        showDrawing(DrawingPtr(drawing_));
}

std::vector<Picture*> PictureTabs::shown() const {
    std::vector<Picture*> shown;
    for (const auto& [id, picture] : pictures_)
        if (!picture->isHidden())
            shown.push_back(picture);
    return shown;
}

void PictureTabs::follow(const QString& key) {
    key_->setText(key);
}

QString PictureTabs::followed() const {
    return key_->text();
}

void PictureTabs::askForKey() {
    if (chosen_ != qt(pictures::ring))
        choose(qt(pictures::flow));
    keyRow_->show();
    key_->setFocus();
    key_->selectAll();
}

/// The sliders act on the family of the key that is typed, and the tiles and the plots follow it if it is a hot key.
void PictureTabs::followTypedKey() {
    if (!moment_)
        return;
    const NamedKey key = keyNamed(moment_->settings, followed().toStdString());
    const ListIndexes at = key.source.at;
    if (isElsewhere(key, moment_->at))
        emit intents_->follow({at.family, at.hotKey, moment_->at.index});
}

void PictureTabs::showAgain() {
    for (Picture* picture : shown()) {
        picture->follow(followed());
        if (moment_)
            picture->showMoment(*moment_);
        picture->showPlayhead(timeS_);
    }
}

void PictureTabs::showDrawing(const DrawingPtr& drawing) {
    const bool isNew = std::exchange(drawing_, drawing) != drawing;
    arrange();
    for (Picture* picture : shown())
        picture->showDrawing(drawing);
    if (isNew)
        moment_.reset();
    else
        showAgain(); // the theme or the tab has changed
}

void PictureTabs::showMoment(const Moment& moment) {
    moment_ = moment;
    const std::optional<ListIndexes> before = std::exchange(at_, moment.at);
    if (before && *before != moment.at && isElsewhere(keyNamed(moment.settings, followed().toStdString()), moment.at))
        key_->clear(); // another key was chosen with the controls
    else if (!before)
        followTypedKey();
    for (Picture* picture : shown())
        picture->showMoment(moment);
    details_->showMoment(moment);

    QStringList keys;
    for (const Source& source : sourcesOf(moment.settings))
        keys.push_back(qt(source.name()));
    if (suggestions_->stringList() != keys)
        suggestions_->setStringList(keys);
}

void PictureTabs::showPlayhead(double timeS) {
    timeS_ = timeS;
    for (Picture* picture : shown())
        picture->showPlayhead(timeS);
}

} // namespace hotlab
