#pragma once

#include "core/profile/counts/profile.h"

#include <QString>

namespace pathlens::testing {

/// `count` copies of a text, in which `#` stands for the copy's number, from 1.
[[nodiscard]] std::string repeated(int count, std::string_view text, std::string_view separator = {});

/// The statistics of a record path in one type, or in all. Throws if there are none.
[[nodiscard]] const PathStats& statsOf(const Profile& profile, std::string_view path, std::string_view type = {});

/// Every value of every record in order, as "1 /a[2]=x; 2 /b=null".
[[nodiscard]] QString recordValues(const Profile& profile);

/// The same for the envelope, with the records around each value: "/c/@n=x 1-3".
[[nodiscard]] QString envelopeValues(const Profile& profile);

} // namespace pathlens::testing
