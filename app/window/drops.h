#pragma once

#include <QObject>

namespace hotlab {

class FileActions;
class Lab;

/// Takes a file that is dropped on the window: a scenario opens, and anything else goes to the import dialog.
class Drops : public QObject {
public:
    Drops(Lab* lab, FileActions* files, QWidget* window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Lab* lab_;
    FileActions* files_;
    QWidget* window_;
};

} // namespace hotlab
