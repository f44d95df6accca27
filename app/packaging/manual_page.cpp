#include "app/packaging/manual_page.h"

namespace hotlab {
namespace {

constexpr const char* manualOpening = R"(.TH HOTLAB 1 "" "Hotlab )" HOTLAB_VERSION R"(" "User Commands"
.SH NAME
hotlab \- a desktop lab for hot partitions
.SH SYNOPSIS
.B hotlab
.RI [ COMMAND "] [" SCENARIO "] [" OPTION ...]
.SH DESCRIPTION
Hotlab simulates a hot key on DynamoDB, Cassandra, Redis Cluster, Postgres, Kafka, Kinesis, Bigtable or hash shards,
and shows what salting, time buckets, a cache and local aggregation do about it, and at what price.
.PP
.I SCENARIO
is a JSON file or a preset's name.
Only the window needs a display.
Every command takes
.B \-\-help
and
.BR \-\-version .
.SH COMMANDS
)";

constexpr const char* manualClosing = R"(.SH EXIT STATUS
.TP
.B 0
Success, even if the run is unhealthy (except for check).
.TP
.B 2
Bad input or usage.
The message names the file, the field and what is allowed.
.TP
.B 3
The scenario did not pass check.
.TP
.B 1
Any other failure, such as a file that cannot be written.
.SH EXAMPLES
.nf
hotlab viral\-post
hotlab run viral\-post \-\-from 20 \-\-set /mitigations/salt/n=4
.fi
.SH SEE ALSO
The whole manual is in
.I share/doc/hotlab
under the installation's prefix.
)";

/// `\&` keeps a full stop or a quote at the start of a line from being read as a request.
QString roffLine(const QString& text) {
    return "\\&" + text.simplified().replace('\\', "\\e").replace('-', "\\-") + "\n";
}

} // namespace

QString manualPage(const std::vector<Command>& table) {
    QString page = manualOpening;
    for (const Command& command : table) {
        page += ".SS " + roffLine(usageOf(command)) + roffLine(command.summary);
        for (const QCommandLineOption& option : optionsOf(command))
            page += ".TP\n.B " + roffLine("--" + option.names().constLast() + " " + option.valueName()) +
                    roffLine(option.description());
    }
    return page + manualClosing;
}

} // namespace hotlab
