#include "tests/support/describe.h"

#include "core/base/text.h"
#include "core/profile/paths/value_walker.h"

#include <QStringList>

namespace pathlens::testing {
namespace {

QString pathAndValue(ValueWalker& walker)
{
    const Value value = walker.value();
    return toQString(walker.indexedPath()) + '=' + toQString(value.hasText() ? value.text : kindName(value.kind));
}

} // namespace

std::string repeated(int count, std::string_view text, std::string_view separator)
{
    QStringList copies;
    for (int number = 1; number <= count; ++number)
        copies << toQString(text).replace('#', QString::number(number));
    return copies.join(toQString(separator)).toStdString();
}

const PathStats& statsOf(const Profile& profile, std::string_view path, std::string_view type)
{
    const std::optional<PathId> id = profile.paths().find(path);
    const std::optional<TypeId> typeId = type.empty() ? allTypes : profile.findType(type);
    const PathStats* stats = id && typeId ? profile.inventory.find(*typeId, *id) : nullptr;
    if (stats == nullptr)
        throw std::runtime_error("no statistics for " + std::string(type) + " " + std::string(path));
    return *stats;
}

QString recordValues(const Profile& profile)
{
    QStringList values;
    ValueWalker walker(*profile.pathIndex);
    for (const RecordIndex record : profile.records()) {
        for (walker.startRecord(record); walker.next();)
            values << QString::number(record + 1) + ' ' + pathAndValue(walker);
    }
    return values.join("; ");
}

QString envelopeValues(const Profile& profile)
{
    QStringList values;
    ValueWalker walker(*profile.pathIndex);
    for (walker.startEnvelope(); walker.next();) {
        const PathIndex::RecordRange range = profile.pathIndex->recordsAround(walker.node());
        values << pathAndValue(walker) +
                      (range.first == range.end ? QString() : QString(" %1-%2").arg(range.first + 1).arg(range.end));
    }
    return values.join("; ");
}

} // namespace pathlens::testing
