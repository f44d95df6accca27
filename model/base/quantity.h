#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hotlab {

enum class Unit : std::uint8_t { None, PerSecond, Seconds, Milliseconds, Bytes, Megabytes, Share, Dollars, Factor };

/// Reads a number as people type it: `2.5k`, `10,000 /s`, `500 ms`, `1 d`, `20 KB`, `5%`. A bare number is in `unit`.
std::optional<double> parseQuantity(std::string_view text, Unit unit);

/// Writes a value in full, in the largest unit that keeps it short. `parseQuantity` reads it back.
std::string formatQuantity(double value, Unit unit);

// Figures for sentences and tiles, rounded to two or three digits.
std::string formatCount(double value);         // 0.25, 8, 1,400, 52k, 1.2M
std::string formatPercent(double share);       // 0%, <0.01%, 3.4%, 180%
std::string formatDuration(double seconds);    // 4.5 ms, 2 s, 10 min, 1.5 d
std::string formatMegabytes(double megabytes); // 72 MB, 1.7 GB
std::string formatDollars(double usd);         // $0.42, $6,570

/// Whichever of those suits the unit.
std::string formatRounded(double value, Unit unit);

/// "1 node", "7 nodes".
std::string countOf(double count, std::string_view one, std::string_view many);

} // namespace hotlab
