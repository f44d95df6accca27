#include "model/scenario/settings_rows.h"

namespace hotlab {

std::span<const Setting> settingsTable() {
    static const std::vector<Setting> all = [] {
        std::vector<Setting> settings;
        const setting_rows::Rows rows{&settings};
        addWorkload(rows);
        addCluster(rows);
        addDynamoDb(rows.onlyFor({Kind::DynamoDb}));
        addClient(rows);
        addMitigations(rows);
        return settings;
    }();
    return all;
}

} // namespace hotlab
