#pragma once

#include <QObject>
#include <QUrl>

namespace hotlab {

class FileActions;
class Lab;

/// Takes files that are dropped on the window: a scenario opens, hand-ins are marked, and anything else goes to the
/// import dialog.
class Drops : public QObject {
public:
    Drops(Lab* lab, FileActions* files, QWidget* window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void open(const QList<QUrl>& urls);

    Lab* lab_;
    FileActions* files_;
    QWidget* window_;
};

} // namespace hotlab
