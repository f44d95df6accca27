#pragma once

#include "model/wording/key_path.h"
#include "views/intents.h"

#include <QWidget>

class QLineEdit;
class QStringListModel;

namespace hotlab {

class PathMap;
class PlainLabel;
class StopTable;

/// A field for any key, the stages of its way with their rates, its stored names, and the map of where they land.
class FollowCard : public QWidget {
    Q_OBJECT
public:
    explicit FollowCard(Intents* intents);

    /// Empty until the user types one.
    QString typedKey() const;
    void setKey(const QString& key);
    /// The keys that the field completes.
    void suggestKeys(const QStringList& keys);
    void showPath(const KeyPath& path);
    PathMap* map() const { return map_; }

signals:
    void keyTyped();
    void closeAsked();

private:
    QLayout* newHeader();
    QLayout* newMapColumn();

    QLineEdit* field_;
    QStringListModel* suggestions_;
    PlainLabel* summary_;
    StopTable* stages_;
    StopTable* names_;
    PathMap* map_;
    PlainLabel* copiesLegend_;
};

} // namespace hotlab
