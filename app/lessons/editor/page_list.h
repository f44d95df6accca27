#pragma once

#include <QWidget>

class QListWidget;
class QPushButton;

namespace hotlab {

/// The editor's list of pages, with the buttons that move and remove one. The first page always stays first.
class PageList : public QWidget {
    Q_OBJECT
public:
    PageList();

    void showPages(const QStringList& names, std::size_t open);

signals:
    void chosen(std::size_t page);
    /// The open page, by so many places.
    void moved(int places);
    void removed();

private:
    QListWidget* list_;
    QPushButton* up_;
    QPushButton* down_;
    QPushButton* remove_;
};

} // namespace hotlab
