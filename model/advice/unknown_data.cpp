#include "model/advice/unknown_data.h"

#include "model/advice/fix_words.h"
#include "model/advice/salt_levers.h"
#include "model/base/text.h"
#include "model/scenario/edits.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>
#include <utility>

namespace hotlab {
namespace {

constexpr std::array guessedData{Data::Counter, Data::Log, Data::Collection, Data::Item};

/// What a fix takes for granted about some keys.
enum class Premise : std::uint8_t { None, StaleReads, TheirKind };

/// A flush passes unknown data by, so it needs an answer only for the keys whose writes matter.
Premise premiseOf(const DataQuestion& question, const Settings& from, const Settings& to, const TrafficPeaks& peaks) {
    Premise premise = Premise::None;
    for (const std::size_t number : question.sources) {
        const Source source = sourceAt(to, number);
        const Mitigations& was = sourceAt(from, number).mitigations();
        const Mitigations& is = source.mitigations();
        const bool isWritten = source.isHot() ? peaks.hotKeys[number].load[Write] > lightLoad
                                              : std::ranges::max(peaks.writesPerS) == peaks.writesPerS[number];
        if ((source.isSalted() && is.salt.n > 1 && is.salt != was.salt) || (source.isMerged() && isWritten) ||
            is.bucket != was.bucket)
            return Premise::TheirKind;
        if ((source.isCached() && is.cache != was.cache) || to.cluster.replicas > from.cluster.replicas)
            premise = Premise::StaleReads;
    }
    return premise;
}

/// A fix for the scenario in which all the unknown keys hold this data, with only the premises that it needs.
class DataGuess {
public:
    DataGuess(const Scenario& scenario, std::span<const DataQuestion> questions, Data data)
        : scenario_(&scenario), questions_(questions), data_(data), premises_(questions.size(), Premise::TheirKind) {}

    /// Whether the fix that was found also serves if the data is of this kind.
    bool covers(Data data) const {
        return std::ranges::count(premises_, Premise::TheirKind) == 0 && std::ranges::count(cacheable_, data) > 0;
    }

    std::optional<Fix> fix(const Price& before, const Brief& brief) {
        const Scenario known = withAssignments(*scenario_, answers());
        Fix fix;
        fix.judgement = judge(known, brief.standard, brief.checkpoint.part(0, 0.1));
        bool isJudgedAnew = fix.judgement.passes();
        if (!fix.judgement.passes()) {
            std::vector<Fix> sure = FixFinder(known, fix.judgement, brief.part(0.1, 0.9)).sureFixes(1);
            if (sure.empty())
                return std::nullopt;
            fix = std::move(sure.front());
            isJudgedAnew = dropPremises(fix, known, brief.part(0.9, 1));
        }
        if (std::ranges::count(premises_, Premise::StaleReads) > 0)
            std::ranges::copy_if(guessedData, std::back_inserter(cacheable_), [&](Data data) {
                return data == data_ || passesIfCacheableAre(data, fix, brief.part(1, 1));
            });
        std::vector<std::string> conditions;
        for (const Premise premise : {Premise::TheirKind, Premise::StaleReads})
            if (std::ranges::count(premises_, premise) > 0)
                conditions.push_back(conditionOf(premise));
        if (conditions.empty())
            return std::nullopt;
        const bool changesNothing = fix.set.empty();
        fix.kind = Fix::Kind::If;
        fix.title = fmt::format("If {}: {}", fmt::join(conditions, ", and "),
                                changesNothing ? "there is nothing to fix"
                                               : lowered(fix.title.substr(0, 1)) + fix.title.substr(1));
        fix.set = withAnswers(std::move(fix.set));
        return isJudgedAnew ? completed(std::move(fix), *scenario_, known.start, before, brief.part(0.9, 1)) : fix;
    }

private:
    std::string conditionOf(Premise premise) const {
        std::vector<std::string> keys;
        for (std::size_t i = 0; i < questions_.size(); ++i)
            if (premises_[i] == premise)
                keys.push_back(questions_[i].keys);
        std::vector<std::string_view> nouns;
        for (const Data data : premise == Premise::TheirKind ? std::vector{data_} : cacheable_)
            nouns.push_back(legalMovesOf(data).noun);
        return fmt::format("the data under {} is {}{}{}", fmt::join(keys, " and "),
                           fmt::join(nouns.begin(), nouns.end() - 1, ", "), nouns.size() > 1 ? " or " : "",
                           nouns.back());
    }

    /// Any of them may be read stale, but a log or a collection costs more to read, and grows.
    bool passesIfCacheableAre(Data data, const Fix& fix, const Brief& brief) const {
        std::vector<Assignment> set = fix.set;
        for (std::size_t i = 0; i < questions_.size(); ++i)
            if (premises_[i] == Premise::StaleReads)
                std::ranges::move(questions_[i].answer(data), std::back_inserter(set));
        Standard byFluid = brief.standard;
        byFluid.engine = EngineChoice::Fluid;
        return judge(withAssignments(*scenario_, withAnswers(std::move(set))), byFluid, brief.checkpoint).passes();
    }

    std::vector<Assignment> answers() const { return withAnswers({}); }

    std::vector<Assignment> withAnswers(std::vector<Assignment> set) const {
        for (std::size_t i = 0; i < questions_.size(); ++i)
            if (premises_[i] == Premise::TheirKind)
                std::ranges::move(questions_[i].answer(data_), std::back_inserter(set));
        // "unknown" sorts after every answer, so it is what goes where a key has both.
        std::ranges::sort(set, {}, [](const Assignment& its) { return std::tie(its.pointer, its.value); });
        set.erase(
            std::unique(set.begin(), set.end(),
                        [](const Assignment& one, const Assignment& other) { return one.pointer == other.pointer; }),
            set.end());
        return set;
    }

    /// The kind of data also decides what a request costs, so the fix is judged again without the answers that it
    /// drops.
    bool dropPremises(Fix& fix, const Scenario& known, const Brief& brief) {
        const std::vector<Premise> all = premises_;
        const TrafficPeaks peaks = trafficPeaksOf(known);
        const Settings from = governingSettings(known, known.start.durationS);
        const Settings to = withAssignments(from, fix.set);
        std::ranges::transform(questions_, premises_.begin(),
                               [&](const DataQuestion& question) { return premiseOf(question, from, to, peaks); });
        if (premises_ == all)
            return false;
        if (Judgement judgement =
                judge(withAssignments(*scenario_, withAnswers(fix.set)), brief.standard, brief.checkpoint);
            judgement.passes())
            fix.judgement = std::move(judgement);
        else
            premises_ = all;
        return premises_ != all;
    }

    const Scenario* scenario_;
    std::span<const DataQuestion> questions_;
    Data data_;
    std::vector<Premise> premises_; // of each question
    std::vector<Data> cacheable_;   // with which the fix works, for the keys that it only reads stale
};

/// Keys are asked about together if this is the same. It is none for those that have their family's prefix and data.
std::optional<std::string> ownPrefixOf(const Source& source) {
    const std::string name = source.name();
    if (source.key().data == OwnData::AsWorkload && name.starts_with(source.workload().keyPrefix))
        return std::nullopt;
    const std::size_t end = name.find_first_of(":#/");
    return end == std::string::npos ? "" : name.substr(0, end);
}

DataQuestion questionAbout(const Settings& settings, std::span<const Source> sources) {
    const auto dataOf = [](const Source& key) { return fieldAt("/workload/hot_keys/0/data").movedTo(key.at); };
    DataQuestion question{.keys = keysWords(settings, sources)};
    std::ranges::transform(sources, std::back_inserter(question.sources), &Source::number);
    if (ownPrefixOf(sources.front())) {
        std::ranges::transform(sources, std::back_inserter(question.fields), dataOf);
        return question;
    }
    question.fields = {fieldAt("/workload/data").movedTo(sources.front().at)};
    for (const Source& other : sourcesOf(settings, sources.front().at.family))
        if (ownPrefixOf(other) && other.key().data == OwnData::AsWorkload)
            question.stayUnknown.push_back(dataOf(other));
    return question;
}

} // namespace

std::string DataQuestion::text() const {
    return fmt::format("What kind of data is under {}?", keys);
}

std::vector<Assignment> DataQuestion::answer(Data data) const {
    std::vector<Assignment> set;
    set.reserve(fields.size() + stayUnknown.size());
    for (const Field& field : stayUnknown)
        set.push_back({field.pointer(), std::string("unknown")});
    for (const Field& field : fields)
        set.push_back({field.pointer(), std::string(field.setting->choices.at(static_cast<std::size_t>(data)).name)});
    return set;
}

std::vector<DataQuestion> questionsAbout(const Run& run) {
    const Settings& settings = run.scenario.start;
    const Tally tally = totalsOf(run, run.whole()).tally;
    const auto askedOf = [&](const Source& source) {
        const Sums<OfTraffic>& sums = tally.traffic[source.number].sums;
        return sums(OfTraffic::Asked, Read) + sums(OfTraffic::Asked, Write);
    };

    std::map<std::pair<std::size_t, std::optional<std::string>>, std::vector<Source>> alike;
    for (const Source& source : sourcesOf(settings))
        if (source.data() == Data::Unknown && askedOf(source) > 0)
            alike[{source.at.family, ownPrefixOf(source)}].push_back(source);
    std::multimap<double, DataQuestion, std::greater<>> byTraffic; // of the busiest hot key
    for (const auto& [prefix, sources] : alike) {
        double mostAsked = 0;
        for (const Source& source : sources)
            mostAsked = std::max(mostAsked, source.isHot() ? askedOf(source) : 0);
        byTraffic.emplace(mostAsked, questionAbout(settings, sources));
    }
    std::vector<DataQuestion> questions;
    questions.reserve(byTraffic.size());
    for (auto& [asked, question] : byTraffic)
        questions.push_back(std::move(question));
    return questions;
}

std::vector<Fix> fixesIfKnown(const Scenario& scenario, std::span<const DataQuestion> questions, const Price& before,
                              const Brief& brief) {

    std::vector<Fix> fixes;
    std::vector<Data> open(guessedData.rbegin(), guessedData.rend());
    for (double done = 0; !open.empty();) {
        const double fromShare = std::exchange(done, done + 1.0 / guessedData.size());
        DataGuess guess(scenario, questions, open.back());
        open.pop_back();
        std::optional<Fix> fix = guess.fix(before, brief.part(fromShare, done));
        if (!fix)
            continue;
        std::erase_if(open, [&](Data data) { return guess.covers(data); });
        const std::string remedies = fix->title.substr(fix->title.rfind(": "));
        std::erase_if(fixes, [&](const Fix& narrower) {
            return guess.covers(Data::Counter) && narrower.title.ends_with(remedies);
        });
        fixes.push_back(std::move(*fix));
    }
    std::ranges::stable_sort(fixes, {}, &Fix::points);
    return fixes;
}

} // namespace hotlab
