#pragma once

#include "app/commands/command.h"
#include "app/import/measurement_file.h"
#include "model/import/imported_scenario.h"

namespace hotlab {

/// For the commands that read measured traffic.
QList<QCommandLineOption> importOptions();

/// What those options say. Every function throws InputError, which names the file or the option.
struct ImportRequest {
    explicit ImportRequest(const Invocation& call);

    std::vector<Measurement> read(ReadSpec& spec) const;
    Imported imported(const Measurement& measurement) const;

    ImportInput input;
    ReadOptions options;
    std::optional<ClusterFacts> cluster;
    std::vector<std::string> overrides;
};

} // namespace hotlab
