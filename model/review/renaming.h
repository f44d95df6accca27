#pragma once

#include "model/review/key_sets.h"

namespace hotlab {

/// Whether a read must fetch names from before the change, beside those that the model counts.
bool readsOldNames(Data data, const Treatment& from, const Treatment& to);

// The steps by which keys get other stored names while they are read and written. There are none where nothing changes.

/// The new salts are legal for this data.
std::vector<std::string> saltSteps(Data data, const Treatment& from, const Treatment& to, bool isStream);
std::vector<std::string> bucketSteps(const Treatment& from, const Treatment& to, bool isStream);
std::vector<std::string> indexSaltSteps(int saltsBefore, int salts);

} // namespace hotlab
