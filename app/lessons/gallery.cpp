#include "app/lessons/gallery.h"

#include "app/files/files.h"
#include "app/homework/workbook.h"
#include "app/jobs/background.h"
#include "app/lessons/lesson_order.h"
#include "app/window/dialog_parts.h"
#include "model/lesson/walk.h"
#include "views/lessons/gallery_card.h"
#include "views/style/cards.h"
#include "views/style/layouts.h"
#include "views/style/prose.h"

#include <QGridLayout>

namespace hotlab {
namespace {

constexpr int galleryColumns = 2;
constexpr int thumbnailFrames = 96;

class Gallery : public QDialog {
public:
    Gallery(QWidget* window, LessonUse chosen) : QDialog(window), chosen_(std::move(chosen)) {
        dressDialog(this, "galleryDialog", "Gallery");
        resizeWithinWindow(this, {1060, 900});
        QWidget* content = newPanel(grid_);
        grid_->setContentsMargins(0, 0, 6, 0);
        grid_->setSpacing(6);
        for (int column = 0; column < galleryColumns; ++column)
            grid_->setColumnStretch(column, 1);

        std::vector<std::pair<QString, Scenario>> presets;
        for (const QString& name : presetNames())
            if (Scenario scenario = loadPreset(name); scenario.lesson)
                presets.emplace_back(name, std::move(scenario));
        std::string lastTheme;
        int stops = 0;
        double minutes = 0;
        for (const auto& [name, scenario] : presets) {
            const Lesson& lesson = *scenario.lesson;
            if (std::exchange(lastTheme, lesson.theme) != lesson.theme)
                addHeading(qt(lesson.theme));
            const QString mark =
                isOnPath(scenario) ? QString("Path %1 · %2 min").arg(++stops).arg(lesson.pathMinutes) : "";
            minutes += lesson.pathMinutes;
            drawLater(addCard(new GalleryCard(qt(scenario.start.name), qt(lesson.summary), mark), name, 0), scenario);
        }
        addHeading("Challenges");
        for (const auto& [name, scenario] : presets)
            addChallenges(name, scenario);

        const QString path =
            QString("Pick a lesson. The %1 marked Path make a class of %2 minutes.").arg(stops).arg(minutes);
        setLayout(newColumn({newProse("path", path, largerFont(TextRole::Body, 2)), newScrollArea(content)}));
    }

private:
    void addHeading(const QString& text) {
        const int row = (cells_ + galleryColumns - 1) / galleryColumns;
        PlainLabel* heading = newSectionHeading(text);
        grid_->addWidget(heading, row, 0, 1, galleryColumns, Qt::AlignBottom);
        grid_->setRowMinimumHeight(row, 24);
        cells_ = (row + 1) * galleryColumns;
    }

    GalleryCard* addCard(GalleryCard* card, const QString& preset, std::size_t page) {
        card->setObjectName(QString("card:%1:%2").arg(preset).arg(page));
        grid_->addWidget(card, cells_ / galleryColumns, cells_ % galleryColumns);
        ++cells_;
        connect(card, &QPushButton::clicked, this, [this, preset, page] {
            accept();
            chosen_(preset, page);
        });
        return card;
    }

    void addChallenges(const QString& preset, const Scenario& scenario) {
        LessonWalk walk(scenario.lesson);
        for (std::size_t index = 0; index < walk.pages().size(); ++index) {
            const LessonStep& page = walk.pages()[index];
            if (!page.isChallenge())
                continue;
            QStringList goals;
            for (const Goal& goal : page.goals)
                goals.push_back(qt(goal.text));
            const QString line =
                page.diagnosis ? "The settings are hidden. Name the cause from the plots." : goals.join(" · ");
            walk.goTo(index);
            drawLater(addCard(new GalleryCard(qt(page.title), line, wasSolved(walk) ? "✓ Solved" : ""), preset, index),
                      walk.scenario());
        }
    }

    void drawLater(GalleryCard* card, const Scenario& scenario) {
        runs_.start([card, scenario](const Checkpoint& checkpoint) -> Background::Delivery {
            Series series = seriesOf(*simulate(
                scenario, {.frames = thumbnailFrames, .checkpoint = checkpoint, .engine = EngineChoice::Fluid}));
            // Where there is an index, the heat to see is its own.
            Heat& heat = series.indexPartitions.rows > 0 ? series.indexPartitions : series.shards;
            return [card, shown = std::move(heat)] { card->showHeat(shown); };
        });
    }

    LessonUse chosen_;
    QGridLayout* grid_ = new QGridLayout;
    int cells_ = 0;
    Background runs_;
};

} // namespace

void openGallery(QWidget* window, const LessonUse& chosen) {
    openDialog(new Gallery(window, chosen));
}

} // namespace hotlab
