#include "views/pictures/picture_tabs.h"

#include "model/base/limits.h"
#include "model/lesson/evidence.h"
#include "views/plots/plots_card.h"
#include "views/style/widgets.h"

#include <QButtonGroup>
#include <QCompleter>
#include <QStringListModel>
#include <QVBoxLayout>

namespace hotlab {

PictureTabs::PictureTabs(Intents* intents)
    : intents_(intents), column_(new QVBoxLayout(this)), tabs_(new QButtonGroup(this)), key_(new QLineEdit),
      keyRow_(new QWidget), suggestions_(new QStringListModel(this)),
      plots_(new PlotsCard(intents)), pictures_{{qt(pictures::plots), plots_}}, chosen_(qt(pictures::plots)) {
    identify(this, "pictures", "Pictures of the run");
    setLook(this, "card");
    auto* head = new QHBoxLayout;
    head->setContentsMargins(8, 3, 6, 0);
    head->setSpacing(3);
    for (const auto& [id, text] : {std::pair{pictures::plots, "Over time"}, std::pair{pictures::flow, "Flow"},
                                   std::pair{pictures::ring, "Placement"}, std::pair{pictures::skew, "Skew"}}) {
        QPushButton* tab = newButton("view:" + qt(id), text, "chip");
        tab->setCheckable(true);
        tab->setFixedHeight(21);
        tabs_->addButton(tab);
        head->addWidget(tab);
        connect(tab, &QPushButton::clicked, this, [this, own = qt(id)] { choose(own); });
    }
    tabs_->buttons().constFirst()->setChecked(true);

    identify(key_, "followedKey", "The key to follow");
    key_->setFont(fontOf(TextRole::Body));
    key_->setFixedHeight(21);
    key_->setMaxLength(static_cast<int>(limits::textBytes));
    key_->setToolTip(plainTip("Any key: a hot key, a background key such as key:7, or one of your own (Ctrl+F)"));
    key_->setCompleter(new QCompleter(suggestions_, key_));
    connect(key_, &QLineEdit::textChanged, this, &PictureTabs::showAgain);
    connect(key_, &QLineEdit::textChanged, this, &PictureTabs::followItsFamily);
    connect(key_, &QLineEdit::returnPressed, this, [this] { window()->setFocus(); }); // so that Space pauses
    auto* label = new QLabel("Follow");
    label->setFont(fontOf(TextRole::Body));
    auto* keyRow = new QHBoxLayout(keyRow_);
    keyRow->setContentsMargins({});
    keyRow->addWidget(label);
    keyRow->addWidget(key_);
    keyRow_->setMaximumWidth(330);
    keyRow_->hide();
    head->addStretch(1);
    head->addWidget(keyRow_, 4);

    column_->setContentsMargins(3, 3, 3, 3);
    column_->setSpacing(0);
    column_->addLayout(head);
    column_->addWidget(plots_, 1);
}

void PictureTabs::choose(const QString& id) {
    if (!pictures_.contains(id)) {
        pictures_[id] = newPicture({id}, intents_);
        column_->addWidget(pictures_[id], 1);
    }
    pictures_.at(std::exchange(chosen_, id))->hide();
    pictures_.at(id)->show();
    findChild<QPushButton*>("view:" + id)->setChecked(true);
    keyRow_->setVisible(id == qt(pictures::flow) || id == qt(pictures::ring));
    emit changed();
    if (drawing_)
        pictures_.at(id)->showDrawing(drawing_);
    showAgain();
}

void PictureTabs::follow(const QString& key) {
    key_->setText(key);
}

QString PictureTabs::followed() const {
    return key_->text();
}

void PictureTabs::askForKey() {
    if (keyRow_->isHidden())
        choose(qt(pictures::flow));
    key_->setFocus();
    key_->selectAll();
}

/// The sliders act on the family of the key that is followed.
void PictureTabs::followItsFamily() {
    if (!moment_)
        return;
    const NamedKey key = keyNamed(moment_->settings, followed().toStdString());
    const Subscripts at = key.source.at;
    if ((key.source.isHot() || key.rank > 0) && at.family != moment_->at.family)
        emit intents_->follow({at.family, at.hotKey, moment_->at.index});
}

void PictureTabs::showAgain() {
    Picture* picture = pictures_.at(chosen_);
    picture->follow(followed());
    if (moment_)
        picture->showMoment(*moment_);
    picture->showPlayhead(timeS_);
}

void PictureTabs::showDrawing(const DrawingPtr& drawing) {
    const bool isNew = std::exchange(drawing_, drawing) != drawing;
    pictures_.at(chosen_)->showDrawing(drawing);
    if (isNew)
        moment_.reset();
    else
        showAgain(); // the theme has changed
}

void PictureTabs::showMoment(const Moment& moment) {
    moment_ = moment;
    if (std::exchange(family_, moment.at.family) != moment.at.family &&
        keyNamed(moment.settings, followed().toStdString()).source.at.family != family_)
        key_->clear();
    pictures_.at(chosen_)->showMoment(moment);

    QStringList keys;
    for (const Source& source : sourcesOf(moment.settings))
        keys.push_back(qt(source.name()));
    if (suggestions_->stringList() != keys)
        suggestions_->setStringList(keys);
    key_->setPlaceholderText(qt(moment.key) + ", or type any key");
}

void PictureTabs::showPlayhead(double timeS) {
    timeS_ = timeS;
    pictures_.at(chosen_)->showPlayhead(timeS);
}

} // namespace hotlab
