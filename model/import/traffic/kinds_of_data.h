#pragma once

#include "model/import/measurement.h"
#include "model/import/tally/key_names.h"

namespace hotlab {

/// Decides what the keys of a measurement hold: from the answers, their plan and the operations. Its arguments must
/// outlive it.
class KindsOfData {
public:
    KindsOfData(const Measurement& measurement, const Answers& answers, Kind kind);

    Data ofGroup(std::size_t group) const;
    Data ofKey(const MeasuredKey& key) const;
    /// Whether one item has nearly all the traffic of a key with many, or is too hot alone. A split cannot help it.
    bool hasOneHotItem(const MeasuredKey& key) const;
    /// The plan's family for the group, if the plan knows its prefix or one of its keys.
    std::optional<std::size_t> plannedFamilyOf(std::size_t group) const;
    /// The groups with writes that only the user can explain, whether or not that has been done.
    std::vector<std::size_t> openGroups() const;

private:
    /// What the operations of one key, or of all in a group, show.
    struct Evidence {
        WriteKinds writes = 0;
        bool isWritten = false;
    };

    Data shownBy(Evidence evidence) const;
    bool isWritten(const Curve& curve) const;
    std::optional<Data> givenFor(std::size_t group) const;
    /// A name that is also a prefix without its mark means the prefix, unless the answer is the safest one.
    std::optional<Data> givenByName(const MeasuredKey& key) const;
    std::optional<Data> plannedFor(std::size_t group) const;

    const Measurement* measurement_;
    const Answers* answers_;
    std::optional<Data> ofEveryKey_;
    std::optional<PlanNames> planNames_;
    WriteKinds ofWholeItem_ = 0;
    std::vector<Evidence> groups_;
};

} // namespace hotlab
