#include "app/advice/sweep_dialog.h"

#include "app/exports/export_files.h"
#include "app/window/dialog_parts.h"
#include "app/window/file_actions.h"
#include "app/window/lab.h"
#include "model/base/input_error.h"
#include "model/scenario/edits.h"
#include "model/wording/no_effect.h"
#include "model/wording/verdict_words.h"
#include "model/wording/vocabulary.h"
#include "views/advice/sweep_plot.h"
#include "views/controls/slider_stops.h"
#include "views/style/layouts.h"
#include "views/style/widgets.h"

namespace hotlab {
namespace {

/// The mitigations first; of the hot keys' settings, those of the key in focus.
std::vector<Field> sweepableFields(const Settings& settings, ListIndexes followed) {
    std::vector<Field> fields = fieldsToOffer(settings);
    std::erase_if(fields, [&](const Field& field) {
        const Setting& setting = *field.setting;
        const bool countable = setting.isNumber() || setting.type() == Type::Choice || setting.type() == Type::Flag;
        return !countable || setting.timing == Timing::Event || !setting.appliesTo(settings) ||
               (setting.perHotKey() && field != field.movedTo(followed));
    });
    // The followed key's family comes first.
    std::stable_partition(fields.begin(), fields.end(), [&](const Field& field) {
        return !field.setting->perFamily() || field.at.family == followed.family;
    });
    return fields;
}

} // namespace

SweepDialog::SweepDialog(Lab* lab, FileActions* files, QWidget* window)
    : QDialog(window), lab_(lab), fields_(sweepableFields(lab->scenario().start, lab->focus().at)),
      setting_(new ChoiceBox), values_(new QLineEdit), span_(new ChoiceBox),
      range_(newPlainLabel("safeRange", "", TextRole::Verdict)),
      detail_(newPlainLabel("sweepDetail", "", TextRole::Body, "", 2)), plot_(new SweepPlot) {
    dressDialog(this, "sweepDialog", "Sweep a setting");
    QWidget* card = newPanel(newColumn({range_, {plot_, 1}, detail_}), "card");
    PlainLabel* hint = newPlainLabel("", "Green is healthy. Click a value to apply it, or use Left, Right and Enter.",
                                     TextRole::Small, "muted");
    QPushButton* exports = newDialogButton("exportSweep", "Export the plot…", "", [this, files] {
        files->exportFile({"Export the plot", "PNG or PDF (*.png *.pdf)", "-sweep.png", "The plot was not exported."},
                          [this](const QString& path) { saveFile(path, pictureOf(pictureFormatOf(path), *plot_)); });
    });
    setLayout(newColumn({newChoices(), {card, 1}, newRow({{hint, 1}, exports, newRejectButton(this, "Close")})}));
    resizeWithinWindow(this, {1040, 760});

    connect(plot_, &SweepPlot::cursorMoved, this, &SweepDialog::showCursor);
    connect(plot_, &SweepPlot::picked, this, &SweepDialog::apply);
    connect(background_.get(), &Background::failed, this, &SweepDialog::showProblem);
    start();
    plot_->setFocus();
}

QLayout* SweepDialog::newChoices() {
    const Scenario& scenario = lab_->scenario();
    for (const Field& each : fields_)
        setting_->addItem(qt(labelWithKey(each, scenario.start)));
    span_->addItem("the whole run", 0.0);
    span_->addItem("the second half", 0.5);
    // A change at the playhead shows only after it.
    const double fromShare = std::min(lab_->playback()->timeS() / scenario.start.durationS + 0.05, 0.95);
    span_->addItem("the run from " + qt(formatDuration(fromShare * scenario.start.durationS)), fromShare);
    span_->setCurrentIndex(lab_->editMode() == EditMode::FromNowOn ? 2 : 1);
    values_->setFont(fontOf(TextRole::Body));
    values_->setPlaceholderText("such as 1, 2, 4, 8; empty for the usual ones");

    auto* row = new QHBoxLayout;
    const auto add = [&](QWidget* editor, const char* name, const char* text, int stretch) {
        identify(editor, name, text);
        row->addWidget(newFieldLabel(text));
        row->addWidget(editor, stretch);
    };
    add(setting_, "sweepSetting", "Setting", 4);
    add(values_, "sweepValues", "Values", 4);
    add(span_, "sweepSpan", "Judge", 3);
    connect(setting_, &QComboBox::activated, this, [this] {
        values_->clear();
        start();
    });
    connect(span_, &QComboBox::activated, this, &SweepDialog::start);
    connect(values_, &QLineEdit::editingFinished, this, &SweepDialog::start);
    return row;
}

const Field& SweepDialog::field() const {
    return fields_.at(static_cast<std::size_t>(setting_->currentIndex()));
}

std::vector<Value> SweepDialog::values() const {
    const Setting& setting = *field().setting;
    if (values_->text().trimmed().isEmpty())
        return usualSweepValues(setting, governingValue(lab_->scenario(), field(), lab_->playback()->timeS()),
                                sliderStops(setting));
    std::vector<Value> typed;
    for (const std::string& text : splitSweepValues(values_->text().toStdString()))
        typed.push_back(setting.parse(text));
    std::ranges::sort(typed);
    typed.erase(std::unique(typed.begin(), typed.end()), typed.end());
    return typed;
}

void SweepDialog::start() {
    std::vector<Value> swept;
    try {
        swept = values();
    } catch (const InputError& error) {
        showProblem(qt(error.what()));
        return;
    }
    background_->cancel();
    hasProblem_ = false;
    points_.clear();
    const auto edit = std::make_shared<const Lab::Editor>(lab_->editor());
    for (const Value& value : swept)
        points_.push_back({value});
    const auto runAll = [&](EngineChoice engine) {
        for (std::size_t at = 0; at < swept.size(); ++at)
            background_->start([this, edit, engine, at, value = swept[at], field = field(),
                                fromShare = span_->currentData().toDouble()](const Checkpoint& checkpoint) {
                return [this, at, engine,
                        point = sweepPoint(value, (*edit)(field, value), fromShare, engine, checkpoint)] {
                    // The two runs of a point may be side by side, and the fluid one may end last.
                    const bool isKnown = points_[at].report || !points_[at].refusal.empty();
                    if (engine != EngineChoice::Fluid || !isKnown)
                        points_[at] = point;
                    showPoints();
                };
            });
    };
    // The whole curve comes at once, and the events engine then goes over it.
    runAll(EngineChoice::Fluid);
    if (lab_->engine() != EngineChoice::Fluid)
        runAll(lab_->engine());
    showPoints();
    plot_->showPresent(governingValue(lab_->scenario(), field(), lab_->playback()->timeS()));
}

void SweepDialog::showPoints() {
    plot_->showPoints(*field().setting, measuresFor(lab_->scenario().start), points_);
    const std::string idle = IdleSettings(lab_->scenario()).noteOn(field());
    range_->setText(isBusy()
                        ? "Running…"
                        : qt(safeRangeOf(*field().setting, points_) + (idle.empty() ? "" : " It has " + idle + ".")));
    if (!hasProblem_)
        showCursor();
}

void SweepDialog::showCursor() {
    const SweepPoint& point = points_.at(plot_->cursor());
    const std::string said =
        point.report ? verdictTitle(point.report->verdict.kind) + ". " + verdictText(*point.report) : point.refusal;
    hasProblem_ = false;
    setLook(detail_, "");
    detail_->setText(qt("At " + field().setting->format(point.value) + ": " + (said.empty() ? "…" : said)));
}

void SweepDialog::showProblem(const QString& problem) {
    hasProblem_ = true;
    setLook(detail_, "hot");
    detail_->setText(problem);
}

void SweepDialog::apply(std::size_t point) {
    if (!points_.at(point).report)
        return; // refused, or not yet seen
    emit lab_->intents()->setValue(field(), points_[point].value);
    plot_->showPresent(points_[point].value);
}

} // namespace hotlab
