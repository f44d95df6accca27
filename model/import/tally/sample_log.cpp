#include "model/import/tally/sample_log.h"

#include <cerrno>
#include <filesystem>
#include <random>
#include <system_error>

namespace hotlab {
namespace {

constexpr std::size_t samplesInABlock = std::size_t{1} << 18U;

/// It is deleted when it is closed.
std::FILE* openTemporaryFile() {
#ifdef _WIN32
    // There std::tmpfile uses the drive's root folder (Microsoft's article Q51326), which ordinary users cannot write.
    const std::string name = "hotlab-import-" + std::to_string(std::random_device()());
    return _wfopen((std::filesystem::temp_directory_path() / name).c_str(), L"w+bD");
#else
    return std::tmpfile();
#endif
}

[[noreturn]] void failOnTemporaryFile() {
    throw std::system_error(errno, std::generic_category(), "cannot keep the rows' times in a temporary file");
}

} // namespace

void SampleLog::add(const KeySample& sample) {
    if (sample.key >= latest_.size())
        latest_.resize(sample.key + std::size_t{1});
    std::uint32_t& latest = latest_[sample.key][static_cast<std::size_t>(sample.side)];
    // In a log with fine times no earlier sample can match, and looking at one would be a cache miss.
    if (!recent_.empty() && recent_.back().timeS == sample.timeS && latest < recent_.size()) {
        KeySample& before = recent_[latest];
        if (before.key == sample.key && before.side == sample.side && before.timeS == sample.timeS &&
            before.notations == sample.notations && before.sizeCode == sample.sizeCode &&
            before.isTransaction == sample.isTransaction) {
            before.amount += sample.amount;
            return;
        }
    }
    if (recent_.size() == samplesInABlock)
        spill();
    latest = static_cast<std::uint32_t>(recent_.size());
    recent_.push_back(sample);
}

void SampleLog::spill() {
    if (!file_)
        file_.reset(openTemporaryFile());
    if (!file_ || std::fwrite(recent_.data(), sizeof(KeySample), recent_.size(), file_.get()) != recent_.size())
        failOnTemporaryFile();
    recent_.clear();
}

void SampleLog::forEachBlock(const std::function<void(std::span<const KeySample>)>& visit) const {
    if (file_) {
        if (std::fseek(file_.get(), 0, SEEK_SET) != 0)
            failOnTemporaryFile();
        std::vector<KeySample> block(samplesInABlock);
        while (std::fread(block.data(), sizeof(KeySample), block.size(), file_.get()) == block.size())
            visit(block);
        if (std::ferror(file_.get()) != 0)
            failOnTemporaryFile();
    }
    visit(recent_);
}

} // namespace hotlab
