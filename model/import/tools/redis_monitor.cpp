#include "model/import/readers.h"

#include "model/base/text.h"
#include "model/import/parse/operations.h"
#include "model/import/parse/redis_commands.h"

#include <charconv>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

// A line is: 1798728625.861501 [0 127.0.0.1:35546] "INCRBY" "post:42:likes" "1"
// See replicationFeedMonitors and sdscatrepr in Redis's source.

namespace hotlab {
namespace {

/// Empty if the line is no command. A logger or the socket may put something before it.
std::string_view monitorTime(std::string_view line) {
    constexpr std::size_t longestPrefix = 200;
    for (std::size_t open = line.find('['); open < longestPrefix; open = line.find('[', open + 1)) {
        const std::string_view before = trimmed(line.substr(0, open));
        const std::string_view time = before.substr(before.find_last_not_of("0123456789.") + 1);
        if (time.size() > 9 && time.find('.') == time.rfind('.') && time.find('.') != std::string_view::npos &&
            open + 1 < line.size() && isDigit(line[open + 1]) && line.find("] \"", open) != std::string_view::npos)
            return time;
    }
    return {};
}

/// A script runs as one step, usually so that it can check a value before it writes.
bool isOfAScript(std::string_view line) {
    return line.substr(0, line.find("] \"")).ends_with(" lua");
}

/// Still escaped. None if the line was cut off inside one.
void splitArguments(std::string_view line, std::vector<std::string_view>& arguments) {
    arguments.clear();
    while (const std::optional<std::string_view> argument = takeQuoted(line))
        arguments.push_back(*argument);
    if (line.find('"') != std::string_view::npos)
        arguments.clear();
}

std::string unescapedKey(std::string_view text) {
    std::string bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\\') {
            bytes += text[at];
        } else if (text[++at] == 'x' && at + 2 < text.size()) {
            unsigned byte = 0;
            std::from_chars(text.data() + at + 1, text.data() + at + 3, byte, 16);
            bytes += static_cast<char>(byte);
            at += 2;
        } else {
            const std::size_t letter = std::string_view("nrtab").find(text[at]);
            bytes += letter == std::string_view::npos ? text[at] : std::string_view("\n\r\t\a\b")[letter];
        }
    }
    return bytes;
}

/// The one field or member that a write to a collection changes; nothing if it changes several.
std::optional<std::string_view> onlyMemberOf(std::string_view command, std::span<const std::string_view> arguments) {
    if (arguments.size() == 4 && isAmong(command, "hset hincrby hincrbyfloat"))
        return arguments[2];
    if (arguments.size() == (command == "sadd" ? 3 : 4) && isAmong(command, "sadd zadd zincrby"))
        return arguments.back();
    return std::nullopt;
}

/// Finds a member that has most of a collection's writes, by Boyer and Moore's majority vote.
class TopMember {
public:
    void add(std::optional<std::string_view> member) {
        const std::size_t hash = member ? std::hash<std::string_view>()(*member) : writes_;
        leader_ = lead_ == 0 ? hash : leader_;
        lead_ += hash == leader_ ? 1 : -1;
        ++writes_;
    }

    /// At most; 0 if there are too few writes to tell, or if no member need have a majority.
    double share() const {
        constexpr std::size_t minWrites = 100;
        const double lead = static_cast<double>(lead_) / static_cast<double>(writes_);
        return writes_ >= minWrites && lead > 0.5 ? (1 + lead) / 2 : 0;
    }

private:
    std::size_t leader_ = 0;
    std::int64_t lead_ = 0;
    std::size_t writes_ = 0;
};

class MonitorReader final : public ToolReader {
public:
    using ToolReader::ToolReader;

    void read(RecognisedText& text) override {
        times_.startFile(text.name, 1);
        while (const std::optional<std::string_view> line = text.lines.next())
            if (!trimmed(*line).empty())
                ++(add(*line, text.lines.number()) ? measurement_.countedRows : measurement_.skippedRows);
    }

    std::vector<Measurement> finish() override {
        measurement_.format = "Redis MONITOR output";
        measurement_.kind = Kind::Redis;
        measurement_.isOfOneNode = true;
        if (unknownLines_ > 0)
            measurement_.notes.push_back(
                fmt::format("Commands that are not known are left out, such as {}; there are {}.",
                            fmt::join(unknown_, ", "), unknownLines_));
        rank(Sampling::Requests);
        for (MeasuredKey& key : measurement_.busiest)
            if (const auto found = topMembers_.find(tally_.idOf(key.key)); found != topMembers_.end())
                key.topItemShare = found->second.share();
        return {measurement_};
    }

private:
    /// Returns whether the line is a command with a key.
    bool add(std::string_view line, std::int64_t number) {
        const std::string_view time = monitorTime(line);
        splitArguments(time.empty() ? "" : line.substr(static_cast<std::size_t>(time.data() - line.data())),
                       arguments_);
        if (arguments_.empty())
            return false;
        tally_.setTime(times_.read(time, number));
        const std::optional<std::vector<RedisKeyUse>> uses = redisKeysOf(arguments_);
        if (!uses || uses->empty()) // it still shows that the capture was running
            tally_.add(unlistedKey, Side::Reads, 0);
        if (!uses) {
            ++unknownLines_;
            if (unknown_.size() < 5)
                unknown_.insert(cited(lowered(arguments_.front())));
            return false;
        }
        const std::string command = lowered(arguments_.front());
        // SET's flags follow its key and its value, and INCRBY's amount its key.
        const std::size_t firstFlag = command == "set" ? 3 : 2;
        const bool hasFlags = (command == "set" || command.starts_with("incrby")) && arguments_.size() > firstFlag;
        const auto flags = std::span(arguments_).subspan(hasFlags ? firstFlag : arguments_.size());
        const WriteKinds kind = kindOfWrite(command, flags);
        for (const RedisKeyUse& use : *uses) {
            const KeyId key = tally_.idOf(unescapedKey(arguments_[use.argument]));
            tally_.add(key, use.writes ? Side::Writes : Side::Reads, 1);
            if (use.writes || command == "watch")
                tally_.noteWrite(key, kind != 0 && isOfAScript(line) ? kind | MayDoAnything : kind);
            if (kind == ChangesMembers)
                topMembers_[key].add(onlyMemberOf(command, arguments_));
        }
        return !uses->empty();
    }

    boost::unordered_flat_map<KeyId, TopMember> topMembers_;
    std::vector<std::string_view> arguments_;
    std::set<std::string> unknown_;
    std::int64_t unknownLines_ = 0;
};

} // namespace

bool isMonitorLine(std::string_view line) {
    return !monitorTime(line).empty();
}

ReaderPtr monitorReader(const ReadOptions& options) {
    return std::make_unique<MonitorReader>(options);
}

} // namespace hotlab
