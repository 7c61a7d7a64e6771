#pragma once

#include "core/report/report.h"
#include "core/review/disclosure.h"

namespace pathlens {

/// The page's section with every attribute in every type. It is plain markup, to which page.js adds search and order.
void writePageMatrix(const Profile& profile, const ReportOptions& options, const Disclosure& shown, const Sink& sink);

} // namespace pathlens
