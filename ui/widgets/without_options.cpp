#include "ui/widgets/without_options.h"

#include "core/base/text.h"

#include <QRegularExpression>

namespace pathlens::ui {

QString withoutOptions(std::string_view message)
{
    static const QRegularExpression option(R"( \(--[a-z]{2,}[-\w ,]*\))");
    return toQString(message).remove(option);
}

} // namespace pathlens::ui
