#pragma once

#include "tests/support/files.h"

#include <QTest>
#include <nlohmann/json.hpp>

namespace hotlab::test {

inline nlohmann::json dataFile(const QString& name) {
    return nlohmann::json::parse(sourceFile("tests/data/" + name).toStdString());
}

/// One row for each acceptance case, with its JSON in the column "text".
inline void addCaseRows() {
    QTest::addColumn<QByteArray>("text");
    for (const char* file : {"cases/core.json", "cases/systems.json", "cases/engine.json", "cases/real.json"})
        for (const nlohmann::json& row : dataFile(file))
            QTest::newRow(row["name"].get<std::string>().c_str()) << QByteArray::fromStdString(row.dump());
}

/// One line for each expected figure, a range or an exact value, that the report misses.
inline std::string missesOf(const nlohmann::json& report, const nlohmann::json& expected) {
    std::string misses;
    for (const auto& [pointer, wanted] : expected.items()) {
        const nlohmann::json& got = report.at(nlohmann::json::json_pointer(pointer));
        if (wanted.is_array() ? !(got.is_number() && got >= wanted[0] && got <= wanted[1]) : got != wanted)
            misses += pointer + " is " + got.dump() + ", not " + wanted.dump() + "\n";
    }
    return misses;
}

} // namespace hotlab::test
