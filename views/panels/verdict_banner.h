#pragma once

#include "model/analysis/report.h"

#include <QWidget>

namespace hotlab {

class PlainLabel;

/// The verdict as a sign, a word and a sentence, so that its colour is never alone.
class VerdictBanner : public QWidget {
public:
    VerdictBanner();
    void showVerdict(const Verdict& verdict);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::optional<VerdictKind> kind_;
    PlainLabel* text_;
};

} // namespace hotlab
