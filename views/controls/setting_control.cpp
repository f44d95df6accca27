#include "views/controls/setting_control.h"

#include "model/base/input_error.h"
#include "views/controls/preview_slider.h"
#include "views/controls/slider_stops.h"
#include "views/style/glossary.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

#include <QFocusEvent>

namespace hotlab {
namespace {

constexpr int oneCaptionLinePx = 265;

} // namespace

SettingControl::SettingControl(Field field, Intents* intents, int captionLines, bool previewed)
    : field_(field), intents_(intents), label_(new PlainLabel(TextRole::Body)),
      caption_(newPlainLabel("caption", "", TextRole::Caption, "muted", std::max(captionLines, 1))),
      row_(newRow({{label_, 4}}, {.spacing = 4})), captionKeepsRoom_(captionLines > 0), previewed_(previewed) {
    setLayout(newColumn({row_}, {.margins = {}, .spacing = 0}));
    if (field.setting->timing == Timing::Event)
        addButton();
    else if (field.setting->type() == Type::Flag)
        addFlag();
    else if (field.setting->type() == Type::Choice)
        addChoice();
    else
        addTypedEditor();
    for (QWidget* editor : editors_)
        editor->installEventFilter(this);
    layout()->addWidget(caption_);
    caption_->setVisible(captionKeepsRoom_);
    describeField();
}

/// A focus proxy would do the same, but Tab would then stop at its place in the chain too.
void SettingControl::focusInEvent(QFocusEvent* /*event*/) {
    editors_.back()->setFocus();
}

bool SettingControl::eventFilter(QObject* watched, QEvent* event) {
    const bool isClick =
        event->type() == QEvent::FocusIn && static_cast<QFocusEvent*>(event)->reason() == Qt::MouseFocusReason;
    if (event->type() == QEvent::MouseButtonPress || isClick)
        emit used(true);
    else if (event->type() == QEvent::FocusIn || event->type() == QEvent::MouseButtonRelease)
        emit used(false);
    return QWidget::eventFilter(watched, event);
}

void SettingControl::setInUse(bool inUse) {
    caption_->setVisible(inUse);
    setLook(this, inUse ? "tinted" : "");
}

void SettingControl::setField(const Field& field) {
    if (std::exchange(field_, field) == field)
        return;
    describeField();
    emit fieldChanged();
}

void SettingControl::describeField() {
    const Setting& setting = *field_.setting;
    stops_ = sliderStops(setting);
    setObjectName(qt(field_.pointer()));
    setLabel(qt(setting.label));
    QString help = qt(setting.help);
    if (setting.assumed)
        help += "\nAn assumption: the vendor does not publish this.";
    if (setting.timing == Timing::Fixed)
        help += "\nThis setting cannot change during a run.";
    setToolTip(glossaryTip(qt(setting.label), help));
}

void SettingControl::setLabel(const QString& label) {
    label_->setText(label);
    for (QWidget* editor : editors_) {
        editor->setAccessibleName(label);
        editor->setAccessibleDescription(qt(field_.setting->help));
    }
}

void SettingControl::addBesideLabel(QWidget* widget) {
    row_->insertWidget(1, widget);
}

void SettingControl::replaceLabel(QWidget* widget) {
    label_->hide();
    row_->insertWidget(0, widget, 1);
}

void SettingControl::showValue(const Settings& settings) {
    const Value value = field_.get(settings);
    for (const auto& setValue : valueSetters_)
        setValue(value);
}

void SettingControl::showCaption(const QString& caption) {
    caption_->setText(caption);
    if (captionKeepsRoom_)
        return;
    caption_->setLines(caption_->fontMetrics().horizontalAdvance(caption) > oneCaptionLinePx ? 2 : 1);
    caption_->setVisible(!caption.isEmpty());
}

void SettingControl::addEditor(QWidget* editor, const QString& name, int stretch) {
    editor->setObjectName(name);
    editors_.push_back(editor);
    row_->addWidget(editor, stretch);
}

void SettingControl::addTypedEditor() {
    const Setting& setting = *field_.setting;
    auto* text = new ValueField;
    text->setFixedHeight(text->fontMetrics().height() + 6);
    addEditor(text, "field", setting.isNumber() ? 0 : 5);
    const auto widthFor = [text](const QString& shown) { return text->fontMetrics().horizontalAdvance(shown) + 18; };
    const int usualPx = std::max(setting.unit == Unit::None ? 60 : (setting.unit == Unit::PerSecond ? 68 : 76),
                                 widthFor(qt(setting.zeroMeans)));
    if (setting.isNumber())
        text->setFixedWidth(usualPx);
    connect(text, &ValueField::typed, this, [this](const QString& typed) {
        try {
            emit intents_->setValue(field_, field_.setting->parse(typed.toStdString()));
        } catch (const InputError& error) {
            emit intents_->refuse(qt(error.what()));
        }
    });
    valueSetters_.emplace_back([=, this](const Value& value) {
        const QString shown = qt(field_.setting->format(value));
        if (field_.setting->isNumber())
            text->setFixedWidth(std::clamp(widthFor(shown) - 6, usualPx, 2 * usualPx));
        text->showValue(shown);
    });
    if (!sliderStops(setting).empty())
        addSlider();
}

void SettingControl::addSlider() {
    Slider* slider = previewed_ ? new PreviewSlider(*field_.setting) : new Slider;
    slider->setObjectName("slider");
    slider->setPageStep(5);
    editors_.push_back(slider);
    layout()->addWidget(slider);
    const auto expectAfter = [this, slider](int stop) {
        if (const int next = stop + dragStep_; slider->isSliderDown() && next >= 0 && next < std::ssize(stops_))
            emit intents_->expectValue(field_, stops_[next]);
    };
    connect(slider, &QSlider::sliderPressed, this, [=, this] {
        emit intents_->beginDrag();
        draggedStop_ = slider->value();
        dragStep_ = draggedStop_ < slider->maximum() ? 1 : -1;
        expectAfter(draggedStop_);
    });
    connect(slider, &QSlider::sliderReleased, intents_, &Intents::endDrag);
    connect(slider, &QSlider::valueChanged, this, [=, this](int stop) {
        dragStep_ = stop < std::exchange(draggedStop_, stop) ? -1 : 1;
        emit intents_->setValue(field_, stops_.at(static_cast<std::size_t>(stop)));
        expectAfter(stop);
    });
    valueSetters_.emplace_back([this, slider](const Value& value) {
        const QSignalBlocker quiet(slider);
        slider->setMaximum(static_cast<int>(stops_.size()) - 1);
        slider->setValue(static_cast<int>(nearestStop(stops_, std::get<double>(value))));
    });
}

void SettingControl::addChoice() {
    auto* box = new ChoiceBox;
    for (const Choice& choice : field_.setting->choices) {
        box->addItem(qt(choice.label), qt(choice.name));
        box->setMinimumWidth(
            std::max(box->minimumWidth(), box->fontMetrics().horizontalAdvance(qt(choice.label)) + 34));
    }
    addEditor(box, "choice", 5);
    connect(box, &QComboBox::activated, this,
            [this, box] { emit intents_->setValue(field_, box->currentData().toString().toStdString()); });
    valueSetters_.emplace_back(
        [box](const Value& value) { box->setCurrentIndex(box->findData(qt(std::get<std::string>(value)))); });
}

void SettingControl::addFlag() {
    auto* box = new QCheckBox;
    box->setFocusPolicy(Qt::TabFocus);
    addEditor(box, "flag", 0);
    connect(box, &QCheckBox::clicked, this, [this](bool on) { emit intents_->setValue(field_, on); });
    valueSetters_.emplace_back([box](const Value& value) { box->setChecked(std::get<bool>(value)); });
}

void SettingControl::addButton() {
    const auto addEvent = [this] { emit intents_->addEvent(field_); };
    label_->hide();
    addEditor(newButton("button", qt(field_.setting->label) + " now", "", addEvent), "button", 1);
}

} // namespace hotlab
