#pragma once

#include <QWidget>

class QLabel;

namespace hotlab {

/// One line for someone who has never seen the window, until they close it.
class HintBar : public QWidget {
    Q_OBJECT

public:
    explicit HintBar(const QString& hint);
    /// Once an overload has been cured, the hint has done its work and gives way to the next step.
    void showOverloaded(bool overloaded);

signals:
    void lessonAsked();

private:
    QString hint_;
    QLabel* text_;
    bool wasOverloaded_ = false;
};

} // namespace hotlab
