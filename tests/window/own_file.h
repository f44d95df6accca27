#pragma once

#include "app/files/files.h"
#include "tests/support/files.h"
#include "tests/window/driver.h"

namespace hotlab::test {

constexpr const char* saltCount = "/mitigations/salt/n";

inline int saltsOf(const Scenario& scenario) {
    return scenario.start.families[0].mitigations.salt.n;
}

/// A window on viral-post with N = 8, saved as mine.json.
struct OwnFile {
    explicit OwnFile(const QString& recoveryFolder = {}) : user({}, "viral-post", recoveryFolder) {
        user.type(saltCount, "8");
        user.saveAs(path);
    }

    int saltsShown() { return saltsOf(user.scenario()); }
    int saltsSaved() const { return saltsOf(loadScenario(path)); }

    QTemporaryDir folder;
    QString path = folder.filePath("mine.json");
    Driver user;
};

} // namespace hotlab::test
