#include "model/base/input_error.h"
#include "model/scenario/strict_json.h"
#include "tests/fuzz/targets.h"

#include <QByteArray>
#include <algorithm>
#include <iostream>
#include <random>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace hotlab::test {
namespace {

using Json = nlohmann::json;

const FuzzTarget& chosenTarget() {
    static const auto chosen =
        std::ranges::find(fuzzTargets(), qgetenv("HOTLAB_FUZZ_TARGET").toStdString(), &FuzzTarget::name);
    if (chosen == fuzzTargets().end()) {
        std::cerr << "HOTLAB_FUZZ_TARGET must be one of:";
        for (const FuzzTarget& target : fuzzTargets())
            std::cerr << ' ' << target.name;
        std::cerr << '\n';
        std::_Exit(2);
    }
    return *chosen;
}

void collectNodes(Json& node, std::vector<Json*>& nodes) {
    nodes.push_back(&node);
    if (node.is_structured())
        for (Json& child : node)
            collectNodes(child, nodes);
}

/// Changes one value and keeps the syntax, which changing bytes seldom does.
std::string mutatedJson(std::string_view text, std::minstd_rand& random) {
    static const Json odd = Json::parse(R"([0, -0.0, -1, 1, 2, 0.001, 1e-9, 5e-324, 0.5, 60, 4096, 65536, 1e9, 31622400,
        4294967296, 1e308, true, false, null, "", "{", "{/}", "{/shards/9999/load}", "\u0000", "\ufffd", [], {}, [{}]])");
    Json file = parseStrictJson(text);
    std::vector<Json*> nodes;
    collectNodes(file, nodes);
    Json& node = *nodes[random() % nodes.size()];
    const Json other = *nodes[random() % nodes.size()];
    const auto way = random() % 4;
    if (way == 0 && node.is_structured() && !node.empty())
        node.erase(std::next(node.begin(), static_cast<std::ptrdiff_t>(random() % node.size())));
    else if (node.is_object() && other.is_object())
        node.update(other);
    else if (way == 1 && node.is_array() && !node.empty())
        node.push_back(Json(node.front()));
    else
        node = way == 2 && other.type() == node.type() ? other : odd[random() % odd.size()];
    return file.dump();
}

} // namespace
} // namespace hotlab::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    hotlab::test::chosenTarget().check({reinterpret_cast<const char*>(data), size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    std::minstd_rand random(seed);
    if (!hotlab::test::chosenTarget().takesJson || random() % 3 == 0)
        return LLVMFuzzerMutate(data, size, room);
    try {
        const std::string text = hotlab::test::mutatedJson({reinterpret_cast<const char*>(data), size}, random);
        std::copy_n(text.begin(), std::min(text.size(), room), data);
        return std::min(text.size(), room);
    } catch (const hotlab::InputError&) {
        return LLVMFuzzerMutate(data, size, room);
    }
}
