#include "views/pictures/picture.h"

#include "model/lesson/evidence.h"
#include "views/flow/flow_view.h"
#include "views/pictures/placement_picture.h"
#include "views/pictures/skew_picture.h"
#include "views/pictures/sweep_picture.h"
#include "views/pictures/time_picture.h"
#include "views/plots/plots_card.h"
#include "views/style/widgets.h"

namespace hotlab {

PictureChoice pictureOn(const LessonStep& page, const Scenario& scenario) {
    return {qt(page.picture), plottedSpanOf(page, scenario), page.callout, sweptField(page), true};
}

bool pointsIntoPicture(const PictureChoice& choice) {
    const std::array others{std::string_view(), pictures::plots, pictures::flow,
                            pictures::ring,     pictures::skew,  pictures::sweep};
    return choice.callout && choice.callout->atS && std::ranges::count(others, choice.id.toStdString()) == 0;
}

Picture* newPicture(const PictureChoice& choice, Intents* intents) {
    const std::string id = choice.id.toStdString();
    if (id == pictures::flow)
        return new FlowView(intents);
    if (id == pictures::ring)
        return new PlacementPicture(intents, !choice.isOnAPage);
    if (id == pictures::skew)
        return new SkewPicture;
    if (id == pictures::sweep && choice.swept)
        return new SweepPicture(*choice.swept, intents);
    if (id.empty() || id == pictures::plots)
        return new PlotsCard(intents);
    return new TimePicture(choice, intents);
}

} // namespace hotlab
