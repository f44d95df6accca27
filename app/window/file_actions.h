#pragma once

#include <QObject>
#include <functional>

namespace hotlab {

class Lab;

/// Opening and saving, with their questions and their error messages. Each returns whether it was done.
class FileActions : public QObject {
public:
    FileActions(Lab* lab, QWidget* window);

    bool open();
    /// A file that cannot be read leaves the open scenario as it is.
    bool openFile(const QString& path);
    bool openPreset(const QString& name);
    /// Asks for a name where the scenario has no file yet.
    bool save();
    bool saveAs();
    /// Writes a copy; the document keeps its own file.
    bool exportScenario();
    /// Asks what to do with unsaved edits, if there are any.
    bool mayLeave();

    /// Empty if the user cancels. The name offered is the scenario's, then `part`.
    QString askForPath(const QString& title, const QString& filter, const QString& suffix, const QString& part = {});
    bool confirm(const QString& question);
    /// Shows the message of whatever `action` throws.
    bool attempt(const QString& failure, const std::function<void()>& action);

private:
    bool hasFile() const;

    Lab* lab_;
    QWidget* window_;
};

} // namespace hotlab
