#pragma once

#include <QWidget>

namespace hotlab {

/// One line for someone who has never seen the window, until they close it.
class HintBar : public QWidget {
    Q_OBJECT

public:
    explicit HintBar(const QString& hint);

signals:
    void lessonAsked();
};

} // namespace hotlab
