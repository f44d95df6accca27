#include "views/controls/main_controls.h"

#include "model/scenario/profile.h"
#include "model/wording/captions.h"
#include "model/wording/vocabulary.h"
#include "views/controls/main_sliders.h"
#include "views/controls/setting_control.h"
#include "views/style/widgets.h"

#include <QBoxLayout>
#include <QMenu>

namespace hotlab {
namespace {

constexpr std::string_view kindPointer = "/cluster/kind";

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

MainControls::MainControls(Intents* intents)
    : intents_(intents), column_(new QVBoxLayout(this)), rateChoice_(new ChoiceBox), familyChoice_(new ChoiceBox),
      barsNote_(new PlainLabel(TextRole::Small, "muted")), cluster_(newButton("cluster", "")),
      salted_(newButton("saltedKeys", "Salted keys", "link")) {
    column_->setContentsMargins({});
    column_->setSpacing(0);

    addSection("Traffic");
    rate_ = addControl("/workload/writes_per_s", 2);
    identify(rateChoice_, "rateChoice", "Which rate the slider sets");
    setLook(rateChoice_, "link");
    rate_->replaceLabel(rateChoice_);
    connect(rateChoice_, &QComboBox::activated, this,
            [this](int index) { chooseRate(Field(rates_.at(static_cast<std::size_t>(index)))); });
    skew_ = addControl(skewPointer, 2);

    QHBoxLayout* heading = addSection("Fixes");
    barsNote_->setText("bars: load at each value");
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

    addCluster();
}

/// One line, which opens the kind and the size.
void MainControls::addCluster() {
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
        showSettings(Settings(settings_), followed_);
    });
}

/// A caption above the control stays until the drag has ended, or the slider would move from under the pointer.
void MainControls::use(SettingControl* used, bool isDragging) {
    for (SettingControl* control : controls_)
        if (control != kind_ && !(isDragging && control->y() < used->y()))
            control->setInUse(control == used);
}

bool MainControls::holds(const Setting& setting) {
    const auto isSize = [&](std::size_t kind) {
        return vocabularyOf(static_cast<Kind>(kind)).sizePointer == setting.pointer;
    };
    for (std::size_t kind = 0; kind < fieldAt(kindPointer).setting->choices.size(); ++kind)
        if (isSize(kind))
            return true;
    return setting.pointer == skewPointer || setting.pointer == kindPointer ||
           std::ranges::count(mitigationSliders, setting.pointer) > 0;
}

QHBoxLayout* MainControls::addSection(const QString& heading) {
    if (column_->count() > 0)
        addGap();

    auto* row = new QHBoxLayout;
    row->setContentsMargins(5, 0, 5, 0);
    row->addWidget(newSectionHeading(heading), 1);
    column_->addLayout(row);
    return row;
}

void MainControls::addGap() {
    column_->addSpacerItem(gaps_.emplace_back(new QSpacerItem(0, 0, QSizePolicy::Minimum, QSizePolicy::Fixed)));
}

/// The gaps do not follow the captions, so that nothing above a caption moves when it opens.
void MainControls::spreadOver(int heightPx) {
    constexpr int tightPx = 460; // with one caption
    const int gapPx = std::clamp((heightPx - tightPx) / static_cast<int>(gaps_.size() + 6), 0, 22);
    for (QSpacerItem* gap : gaps_)
        gap->changeSize(0, gapPx, QSizePolicy::Minimum, QSizePolicy::Fixed);
    column_->invalidate();
}

SettingControl* MainControls::addControl(std::string_view pointer, int captionLines) {
    const bool previewed = std::ranges::count(mitigationSliders, pointer) > 0;
    auto* control = controls_.emplace_back(new SettingControl(fieldAt(pointer), intents_, captionLines, previewed));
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

void MainControls::startWith(const Scenario& scenario) {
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
    settings_ = scenario.start;
    chooseRate(busiest);
}

void MainControls::chooseRate(const Field& field) {
    rate_->setField(field);
    followed_ = {field.at.family, field.at.hotKey, followed_.index};
    emit intents_->follow(followed_);
}

void MainControls::showSettings(const Settings& settings, Subscripts followed) {
    settings_ = settings;
    followed_ = followed;
    showRates();
    showFamily();
    const Vocabulary& words = vocabularyOf(settings.cluster.kind);
    if (size_->field().setting->pointer != words.sizePointer)
        size_->setField(fieldAt(words.sizePointer));
    size_->setLabel(qt(capitalized(words.shards)));
    cluster_->setText(qt(clusterLabel(settings)) + (kind_->isHidden() ? "  ▾" : "  ▴"));
    const QString keys =
        salted_->fontMetrics().elidedText(qt(saltedKeysOf(settings.families[followed.family])), Qt::ElideRight, 80);
    salted_->setText("on " + plainMenuText(keys) + " ▾");
    for (SettingControl* control : controls_)
        control->showValue(settings);
}

void MainControls::showFamily() {
    const bool hasSeveral = settings_.families.size() > 1;
    QStringList names;
    for (std::size_t family = 0; family < settings_.families.size(); ++family)
        names.push_back("for " + qt(familyName(settings_, family)));
    familyChoice_->setItems(names);
    familyChoice_->setCurrentIndex(static_cast<int>(followed_.family));
    familyChoice_->setVisible(hasSeveral);
    barsNote_->setVisible(!hasSeveral);

    for (SettingControl* control : controls_)
        if (const Field field = control->field().movedTo(followed_); field != control->field())
            control->setField(field);
    skew_->setLabel(qt(skew_->field().setting->label) +
                    (hasSeveral ? " of " + qt(familyName(settings_, followed_.family)) : ""));
}

void MainControls::showRates() {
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
    if (field != rate_->field())
        rate_->setField(field);
    rate_->setLabel(rateChoice_->currentText());
}

void MainControls::showMoment(const Moment& moment, const IdleSettings& idle) {
    for (SettingControl* control : controls_)
        if (control->field().setting->appliesTo(moment.settings))
            control->showCaption(qt(captionOf(control->field(), moment, idle)));
}

void MainControls::fillSaltedMenu(QMenu* menu) {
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

} // namespace hotlab
