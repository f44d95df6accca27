#pragma once

#include <QLabel>
#include <QTimer>

namespace hotlab {

/// Why an edit was refused, or what happened to a file. It floats over its parent, so a drag goes on, and leaves on a
/// click or by itself.
class Notice : public QLabel {
public:
    explicit Notice(QWidget* parent);
    void showMessage(const QString& message);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void fitToParent();

    QTimer timer_;
};

} // namespace hotlab
