#pragma once

#include "model/scenario/scenario.h"

#include <QString>
#include <optional>

// Links to the site: `#preset=viral-post` or `#scenario=…`, with `&page=3` for a page of the lesson. They are handed
// out and kept, so every later release must read them.
namespace hotlab {

struct Link {
    Scenario scenario;
    QString preset = {};                  // its name, if the scenario is a preset as it comes
    std::optional<std::size_t> page = {}; // from 0
};

/// By the preset's name, if that is all that the scenario is.
Link linkTo(const Scenario& scenario, std::optional<std::size_t> page = {});

/// Some mail and chat programs cut a longer link.
constexpr qsizetype longestSafeLink = 8000;

/// The site's address with a fragment. Throws InputError if that is no web address, or the link is too long for a
/// browser.
QString addressOf(const Link& link, const QString& site);

/// Reads what follows the `#`. Anyone may have written it. Throws InputError.
Link readLink(const QString& fragment);

} // namespace hotlab
