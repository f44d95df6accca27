#include "model/scenario/settings_rows.h"

namespace hotlab {

std::span<const Setting> settingsTable() {
    static const std::vector<Setting> table = [] {
        std::vector<Setting> all;
        for (const auto section : {rows::workload, rows::cluster, rows::dynamoDb, rows::client, rows::mitigations})
            for (Setting& setting : section())
                all.push_back(std::move(setting));
        return all;
    }();
    return table;
}

} // namespace hotlab
