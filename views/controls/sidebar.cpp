#include "views/controls/sidebar.h"

#include "model/scenario/edits.h"
#include "model/scenario/profile.h"
#include "model/wording/captions.h"
#include "model/wording/vocabulary.h"
#include "views/controls/more_settings.h"
#include "views/controls/setting_control.h"
#include "views/controls/slider_stops.h"
#include "views/style/cards.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

#include <QEvent>
#include <QMenu>

namespace hotlab {
namespace {

Field rateOf(const Source& source, Op op) {
    const std::string row = source.isHot() ? "/workload/hot_keys/0/" : "/workload/";
    return fieldAt(row + (op == Read ? "reads_per_s" : "writes_per_s")).movedTo(source.at);
}

std::vector<Field> rateFields(const Settings& settings) {
    std::vector<Field> fields;
    for (const Source& source : sourcesOf(settings))
        for (const Op op : {Write, Read})
            fields.push_back(rateOf(source, op));
    return fields;
}

QString rateLabel(const Field& field, const Settings& settings) {
    if (!field.setting->perHotKey() && settings.families.size() == 1)
        return qt(field.setting->label);
    return (field.setting->pointer.ends_with("writes_per_s") ? "Writes to " : "Reads of ") +
           qt(field.setting->perHotKey() ? field.ownerIn(settings) : "other " + familyName(settings, field.at.family));
}

} // namespace

Sidebar::Sidebar(Intents* intents)
    : intents_(intents), column_(newColumn({}, {.margins = {}, .spacing = 0})), rateChoice_(new ChoiceBox),
      familyChoice_(new ChoiceBox), barsNote_(newPlainLabel("", "bars: load at each value", TextRole::Small, "muted")),
      cluster_(newButton("cluster", "")), salted_(newButton("saltedKeys", "Salted keys", "link")),
      moreButton_(newButton("more", "More settings", "link", [this] { setMoreOpen(!moreOpen_); })),
      drawer_(new QWidget(this)) {
    identify(this, "sidebar", "Settings");
    setLook(this, "card");
    setRoomy(false);
    QLayout* controls = newColumn({newPanel(column_), FixedSpace{3}, moreButton_, {SpareSpace{}, 1}},
                                  {.margins = {7, 7, 7, 2}, .spacing = 0});
    setLayout(newColumn({newScrollArea(newPanel(controls))}, {.margins = {1, 1, 1, 1}}));
    addTraffic();
    addFixes();
    addCluster();

    identify(drawer_, "moreDrawer", "More settings");
    setLook(drawer_, "card");
    drawer_->setFixedWidth(300);
    QPushButton* close = newButton("closeMore", "Close", "link", [this] { setMoreOpen(false); });
    drawer_->setLayout(newColumn({newTitleRow("More settings", close)}, {.margins = {12, 6, 1, 6}, .spacing = 0}));
    setMoreOpen(false);
}

void Sidebar::addTraffic() {
    addSection("Traffic");
    rate_ = addControl("/workload/writes_per_s", 2);
    identify(rateChoice_, "rateChoice", "Which rate the slider sets");
    setLook(rateChoice_, "link");
    rate_->replaceLabel(rateChoice_);
    connect(rateChoice_, &QComboBox::activated, this,
            [this](int index) { chooseRate(Field(rates_.at(static_cast<std::size_t>(index)))); });
    skew_ = addControl(skewPointer, 2);
}

void Sidebar::addFixes() {
    QBoxLayout* heading = addSection("Fixes");
    barsNote_->setAlignment(Qt::AlignRight);
    heading->addWidget(barsNote_, 4);
    identify(familyChoice_, "slidersFamily", "The family of keys that the sliders act on");
    setLook(familyChoice_, "link");
    familyChoice_->setToolTip(plainTip(familyChoice_->accessibleName()));
    familyChoice_->hide();
    heading->addWidget(familyChoice_, 2);
    connect(familyChoice_, &QComboBox::activated, this, [this](int family) {
        emit intents_->follow(withEntry(followed_, List::Families, static_cast<std::size_t>(family)));
    });
    addControl(mitigationSliders.front(), 3)->addBesideLabel(salted_);
    for (const std::string_view pointer : std::span(mitigationSliders).subspan(1))
        addControl(pointer, 3);
    auto* menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillSaltedMenu(menu); });
    setButtonMenu(salted_, menu);
    salted_->setFont(fontOf(TextRole::Small));
    salted_->setStyleSheet("background: transparent");
    salted_->setToolTip("Choose which keys are salted");
}

/// One line, which opens the kind and the size.
void Sidebar::addCluster() {
    addSection("Cluster");
    cluster_->setAccessibleName("The cluster's kind and size");
    cluster_->setStyleSheet("text-align: left; margin: 2px 5px; padding: 3px 8px");
    cluster_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    column_->addWidget(cluster_);
    kind_ = addControl(kindPointer, 0);
    size_ = addControl(vocabularyOf({}).sizePointer, 2);
    kind_->hide();
    size_->hide();
    connect(cluster_, &QPushButton::clicked, this, [this] {
        const bool opens = kind_->isHidden();
        kind_->setVisible(opens);
        size_->setVisible(opens);
        use(nullptr, false);
        showSettings();
    });
}

/// A caption above the control stays until the drag has ended, or the slider would move from under the pointer.
void Sidebar::use(SettingControl* used, bool isDragging) {
    for (SettingControl* control : controls_)
        if (control != kind_ && !(isDragging && control->y() < used->y()))
            control->setInUse(control == used);
}

QBoxLayout* Sidebar::addSection(const QString& heading) {
    if (column_->count() > 0)
        addGap();

    QBoxLayout* row = newRow({{newSectionHeading(heading), 1}}, {.margins = {5, 0, 5, 0}});
    column_->addLayout(row);
    return row;
}

void Sidebar::addGap() {
    column_->addSpacerItem(gaps_.emplace_back(new QSpacerItem(0, 0, QSizePolicy::Minimum, QSizePolicy::Fixed)));
}

/// The gaps do not follow the captions, so that nothing above a caption moves when it opens.
void Sidebar::spreadOver(int heightPx) {
    constexpr int tightPx = 460; // with one caption
    const int gapPx = std::clamp((heightPx - tightPx) / static_cast<int>(gaps_.size() + 6), 0, 22);
    for (QSpacerItem* gap : gaps_)
        gap->changeSize(0, gapPx, QSizePolicy::Minimum, QSizePolicy::Fixed);
    column_->invalidate();
}

SettingControl* Sidebar::addControl(std::string_view pointer, int captionLines) {
    auto* control = controls_.emplace_back(
        new SettingControl(fieldAt(pointer), intents_, captionLines, isMitigationSlider(pointer)));
    control->layout()->setContentsMargins(5, 1, 5, 1);
    control->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    if (captionLines > 0)
        control->setInUse(false);
    connect(control, &SettingControl::used, this, [this, control](bool isDragging) { use(control, isDragging); });
    column_->addWidget(control);
    if (!pointer.starts_with("/cluster/"))
        addGap();
    return control;
}

void Sidebar::startWith(const Scenario& scenario) {
    const Plan plan = compilePlan(scenario.start);
    const auto rank = [&](const Field& field, const Value& value) {
        const double perS = std::get<double>(value);
        if (!field.setting->perHotKey() || perS == 0)
            return std::tuple(false, 0.0, perS);
        const Op op = field.setting->pointer.ends_with("/reads_per_s") ? Read : Write;
        const Source key = sourceAt(scenario.start, field.at);
        const double peakPerS = perS * peakMultipliers(key.profile())[op];
        // Families differ in what a request costs, so among them the key that loads its shard most comes first.
        const double load = peakPerS * plan.loadWithLock(key.number, op);
        return std::tuple(true, scenario.start.families.size() > 1 ? load : 0, peakPerS);
    };
    const std::vector<Field> rates = rateFields(scenario.start);
    Field busiest =
        std::ranges::max(rates, {}, [&](const Field& field) { return rank(field, field.get(scenario.start)); });
    auto best = rank(busiest, busiest.get(scenario.start));
    // A spike may be over by the end of the run, so the changes' targets count too.
    for (const Change& change : scenario.changes)
        for (const Assignment& assignment : change.set)
            if (const Field field = fieldAt(assignment.pointer);
                std::ranges::count(rates, field) > 0 && rank(field, assignment.value) > best) {
                best = rank(field, assignment.value);
                busiest = field;
            }
    chooseRate(busiest);
}

void Sidebar::chooseRate(const Field& field) {
    rate_->setField(field);
    followed_ = {field.at.family, field.at.hotKey, followed_.index};
    emit intents_->follow(followed_);
}

void Sidebar::showScenario(const Scenario& scenario, const Focus& focus) {
    scenario_ = scenario;
    settings_ = governingSettings(scenario, focus.timeS);
    idle_ = IdleSettings(scenario);
    followed_ = clamped(focus.at, scenario.start);
    showSettings();
}

void Sidebar::showSettings() {
    showRates();
    showFamily();
    const Vocabulary& words = vocabularyOf(settings_.cluster.kind);
    size_->setField(fieldAt(words.sizePointer));
    size_->setLabel(qt(capitalized(words.shards)));
    cluster_->setText(qt(clusterLabel(settings_)) + (kind_->isHidden() ? "  ▾" : "  ▴"));
    const QString keys =
        salted_->fontMetrics().elidedText(qt(saltedKeysOf(settings_.families[followed_.family])), Qt::ElideRight, 80);
    salted_->setText("on " + plainMenuText(keys) + " ▾");
    for (SettingControl* control : controls_)
        control->showValue(settings_);
    if (moreOpen_)
        more_->showScenario(scenario_, settings_, idle_, followed_);
}

void Sidebar::showFamily() {
    const bool hasSeveral = settings_.families.size() > 1;
    QStringList names;
    for (std::size_t family = 0; family < settings_.families.size(); ++family)
        names.push_back("for " + qt(familyName(settings_, family)));
    familyChoice_->setItems(names);
    familyChoice_->setCurrentIndex(static_cast<int>(followed_.family));
    familyChoice_->setVisible(hasSeveral);
    barsNote_->setVisible(!hasSeveral);

    for (SettingControl* control : controls_)
        control->setField(control->field().movedTo(followed_));
    skew_->setLabel(qt(skew_->field().setting->label) +
                    (hasSeveral ? " of " + qt(familyName(settings_, followed_.family)) : ""));
}

void Sidebar::showRates() {
    rates_ = rateFields(settings_);
    Field field = rate_->field();
    if (field != field.movedTo(followed_) || !field.existsIn(settings_)) {
        // Another key brings the rate that it has.
        const Source key = sourceAt(settings_, followed_);
        const PerOp<double> perS = key.perS();
        const bool isNewFamily = field.at.family != followed_.family;
        const bool keepsOp = !isNewFamily && (perS[Read] > 0) == (perS[Write] > 0);
        const bool reads = keepsOp ? field.setting->pointer.ends_with("reads_per_s") : perS[Read] > perS[Write];
        field = rateOf(key, reads ? Read : Write);
    }
    QStringList labels;
    for (const Field& rate : rates_)
        labels.push_back(rateLabel(rate, settings_));
    rateChoice_->setItems(labels);
    rateChoice_->setCurrentIndex(static_cast<int>(std::ranges::find(rates_, field) - rates_.begin()));
    rate_->setField(field);
    rate_->setLabel(rateChoice_->currentText());
}

void Sidebar::showMoment(const Moment& moment) {
    for (SettingControl* control : controls_)
        if (control->field().setting->appliesTo(moment.settings))
            control->showCaption(qt(captionOf(control->field(), moment, idle_)));
}

void Sidebar::fillSaltedMenu(QMenu* menu) {
    menu->clear();
    const auto add = [&](const QString& text, bool on, const Field& field, const Value& value) {
        QAction* action =
            menu->addAction(plainMenuText(text), this, [=, this] { emit intents_->setValue(field, value); });
        action->setCheckable(true);
        action->setChecked(on);
    };
    const auto& [workload, mitigations] = settings_.families[followed_.family];
    const std::vector<HotKey>& hotKeys = workload.hotKeys;
    for (std::size_t hotKey = 0; hotKey < hotKeys.size(); ++hotKey)
        add(qt(shortKey(hotKeys[hotKey].key)), hotKeys[hotKey].salted,
            fieldAt("/workload/hot_keys/0/salted").movedTo({followed_.family, hotKey}), !hotKeys[hotKey].salted);
    menu->addSeparator();
    for (const int top : {1, 10, 100}) {
        const bool on = mitigations.salt.topKeys == top;
        add(top == 1 ? "The top background key" : QString("The top %1 background keys").arg(top), on,
            fieldAt("/mitigations/salt/top_keys").movedTo(followed_), on ? 0.0 : top);
    }
}

void Sidebar::setMoreOpen(bool open) {
    moreOpen_ = open;
    moreButton_->setText(open ? "◂  More settings" : "▸  More settings");
    if (open && !more_) {
        more_ = new MoreSettings(intents_);
        qobject_cast<QBoxLayout*>(drawer_->layout())->addWidget(newScrollArea(more_), 1);
    }
    if (open)
        showSettings();
    drawer_->setVisible(open && !isHidden());
}

/// The drawer comes and goes with the sidebar, so a lesson that hides the settings hides them all.
bool Sidebar::event(QEvent* event) {
    if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent)
        drawer_->setVisible(moreOpen_ && !isHidden());
    if (event->type() == QEvent::Resize)
        spreadOver(height());
    return QWidget::event(event);
}

} // namespace hotlab
