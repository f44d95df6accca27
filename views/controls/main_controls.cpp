#include "views/controls/main_controls.h"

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

Field hotKeyField(std::size_t hotKey, const char* name) {
    return fieldAt("/workload/hot_keys/" + std::to_string(hotKey) + "/" + name);
}

std::vector<Field> rateFields(const Settings& settings) {
    std::vector<Field> fields;
    for (std::size_t hotKey = 0; hotKey < settings.workload.hotKeys.size(); ++hotKey)
        for (const char* name : {"writes_per_s", "reads_per_s"})
            fields.push_back(hotKeyField(hotKey, name));
    fields.push_back(fieldAt("/workload/writes_per_s"));
    fields.push_back(fieldAt("/workload/reads_per_s"));
    return fields;
}

QString rateLabel(const Field& field, const Settings& settings) {
    if (!field.setting->perHotKey())
        return qt(field.setting->label);
    return (field.setting->pointer.ends_with("writes_per_s") ? "Writes to " : "Reads of ") +
           qt(settings.workload.hotKeys[field.hotKey].key);
}

} // namespace

MainControls::MainControls(Intents* intents)
    : intents_(intents), column_(new QVBoxLayout(this)), rateChoice_(new ChoiceBox),
      salted_(newButton("saltedKeys", "Salted keys", "link")) {
    column_->setContentsMargins({});
    column_->setSpacing(0);

    addSection("Traffic");
    rate_ = addControl("/workload/writes_per_s", 1);
    identify(rateChoice_, "rateChoice", "Which rate the slider sets");
    setLook(rateChoice_, "link");
    rate_->replaceLabel(rateChoice_);
    connect(rateChoice_, &QComboBox::activated, this,
            [this](int index) { chooseRate(Field(rates_.at(static_cast<std::size_t>(index)))); });
    addControl(skewPointer, 1);

    addSection("Mitigations", "bars: peak load at each value");
    addControl(mitigationSliders.front(), 2)->addBesideLabel(salted_);
    for (const std::string_view pointer : std::span(mitigationSliders).subspan(1))
        addControl(pointer, 2);
    auto* menu = new QMenu(this);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillSaltedMenu(menu); });
    salted_->setMenu(menu);
    salted_->setFont(fontOf(TextRole::Small));
    salted_->setToolTip("Choose which keys are salted");

    addSection("Cluster");
    addControl(kindPointer, 0);
    size_ = addControl(vocabularyOf({}).sizePointer, 1);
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

void MainControls::addSection(const QString& heading, const QString& note) {
    if (column_->count() > 0) {
        column_->addWidget(newRule());
        column_->addSpacing(3);
        column_->addStretch(1);
    }
    auto* aside = new PlainLabel(TextRole::Small, "muted");
    aside->setText(note);
    aside->setAlignment(Qt::AlignRight);
    auto* row = new QHBoxLayout;
    row->addWidget(newSectionHeading(heading), 1);
    row->addWidget(aside, 2);
    column_->addLayout(row);
    column_->addStretch(1);
}

SettingControl* MainControls::addControl(std::string_view pointer, int captionLines) {
    const bool previewed = std::ranges::count(mitigationSliders, pointer) > 0;
    controls_.push_back(new SettingControl(fieldAt(pointer), intents_, captionLines, previewed));
    column_->addWidget(controls_.back());
    column_->addSpacing(2);
    column_->addStretch(2);
    return controls_.back();
}

void MainControls::startWith(const Scenario& scenario) {
    // A spike may be over by the end of the run, so the changes' targets count too.
    const auto rank = [](const Field& field, const Value& perS) {
        return std::pair(field.setting->perHotKey() && std::get<double>(perS) > 0, std::get<double>(perS));
    };
    const std::vector<Field> rates = rateFields(scenario.start);
    Field busiest =
        std::ranges::max(rates, {}, [&](const Field& field) { return rank(field, field.get(scenario.start)); });
    auto best = rank(busiest, busiest.get(scenario.start));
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
    emit intents_->focusHotKey(field.hotKey);
}

void MainControls::showSettings(const Settings& settings, std::size_t hotKey) {
    settings_ = settings;
    showRates(hotKey);
    const Vocabulary& words = vocabularyOf(settings.cluster.kind);
    if (size_->field().setting->pointer != words.sizePointer)
        size_->setField(fieldAt(words.sizePointer));
    size_->setLabel(qt(capitalized(words.shards)));
    const QString keys = salted_->fontMetrics().elidedText(qt(saltedKeysOf(settings)), Qt::ElideRight, 80);
    salted_->setText("on " + plainMenuText(keys) + " ▾");
    for (SettingControl* control : controls_)
        control->showValue(settings);
}

void MainControls::showRates(std::size_t hotKey) {
    rates_ = rateFields(settings_);
    Field field = rate_->field();
    if (field.setting->perHotKey() && std::exchange(field.hotKey, hotKey) != hotKey && field.existsIn(settings_)) {
        // Another key brings the rate that it has.
        const HotKey& key = settings_.workload.hotKeys[hotKey];
        if ((key.readsPerS > 0) != (key.writesPerS > 0))
            field = hotKeyField(hotKey, key.readsPerS > 0 ? "reads_per_s" : "writes_per_s");
    }
    if (!field.existsIn(settings_))
        field = rates_.front();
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
    const std::vector<HotKey>& hotKeys = settings_.workload.hotKeys;
    for (std::size_t hotKey = 0; hotKey < hotKeys.size(); ++hotKey)
        add(qt(shortKey(hotKeys[hotKey].key)), hotKeys[hotKey].salted, hotKeyField(hotKey, "salted"),
            !hotKeys[hotKey].salted);
    menu->addSeparator();
    for (const int top : {1, 10, 100}) {
        const bool on = settings_.mitigations.salt.topKeys == top;
        add(top == 1 ? "The top background key" : QString("The top %1 background keys").arg(top), on,
            fieldAt("/mitigations/salt/top_keys"), on ? 0.0 : top);
    }
}

} // namespace hotlab
