#include "ui/attributes/types_panel.h"

#include "core/base/text.h"
#include "core/database/coverage_queries.h"
#include "ui/attributes/variant_rows.h"
#include "ui/widgets/item_view.h"
#include "ui/widgets/path_text.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>

#include <array>
#include <fmt/format.h>

namespace pathlens::ui {
namespace {

using StatsByClass = std::array<std::vector<const PathStats*>, 3>;

/// A heading with more rows than this starts closed, so that those after it stay in sight.
constexpr std::size_t mostOpenRows = 16;

ShareItem attributeItem(const Profile& profile, const PathStats& stats)
{
    const QString title = pathTitle(profile, stats.path);
    const bool isNeverFilled = stats.filled == 0;
    return {.text = isNeverFilled ? title + " (never filled)" : title,
            .caption = title + ", " + dataTypeText(stats) + ". " + coverageSentence(profile, stats),
            .count = stats.filled,
            .part = stats.filled,
            .whole = stats.records,
            .present = stats.holders,
            .tone = isNeverFilled ? std::optional(classTone(stats)) : std::nullopt,
            .path = stats.path,
            .leads = presenceLeads(profile, stats.path, stats.holders, stats.records, typeScope(profile, stats.type))};
}

void addClasses(ShareOutline& rows, Outline::Node parent, TypeId type, const StatsByClass& classes, const Job& job)
{
    constexpr std::array meanings{"Every record of the type has these.",
                                  "Whether a record has these depends on one of its values, or on a sibling.",
                                  "Only some records have these, by no rule that was found."};
    const bool isAllRequired =
        classes[indexOf(PathClass::Variant)].empty() && classes[indexOf(PathClass::Optional)].empty();
    for (const PathClass pathClass : {PathClass::Required, PathClass::Variant, PathClass::Optional}) {
        const std::vector<const PathStats*>& paths = classes.at(indexOf(pathClass));
        if (paths.empty())
            continue;
        const std::string count = fmt::format(" {} {}", formatCount(paths.size()), className(pathClass));
        const bool isWorthOpening = pathClass != PathClass::Required || paths.size() <= mostOpenRows || isAllRequired;
        const Outline::Node heading = rows.add(parent, {.text = glyphOf(pathClass) + toQString(count),
                                                        .caption = meanings.at(indexOf(pathClass)),
                                                        .tone = toneOf(pathClass),
                                                        .isHeading = true,
                                                        .isOpen = parent == Outline::root && isWorthOpening});
        if (pathClass == PathClass::Variant) {
            addVariantRows(rows, heading, type, job);
            continue;
        }
        for (const PathStats* stats : paths)
            rows.add(heading, attributeItem(*rows.snapshot->profile, *stats));
    }
}

/// For `allTypes`, the types one after another, each under its own heading.
ShareOutline outlineTypes(const SnapshotPtr& snapshot, TypeId type, const Job& job)
{
    const Profile& profile = *snapshot->profile;
    IdVector<TypeId, StatsByClass> byType(profile.types.size());
    for (const PathId id : profile.paths().inTreeOrder()) {
        if (const Path& path = profile.paths()[id]; path.namesPair || (id == Paths::record && !path.hasValues))
            continue;
        for (const PathStats& stats : profile.inventory.byType(id))
            byType[stats.type].at(indexOf(stats.pathClass)).push_back(&stats);
    }

    ShareOutline rows{snapshot};
    for (const TypeId each : profile.typeIds()) {
        job.throwIfCancelled();
        if (type == each || profile.types.size() == 1) {
            addClasses(rows, Outline::root, each, byType[each], job);
        } else if (type == allTypes) {
            const RecordType& named = profile.types[each];
            const QString title = oneLine(named.name) + " · " + toQString(formatCount(named.records, "record"));
            const Outline::Node heading =
                rows.add(Outline::root, {.text = title,
                                         .caption = title,
                                         .isHeading = true,
                                         .isOpen = true,
                                         .leads = {{named.records, {}, typeScope(profile, each)}}});
            addClasses(rows, heading, each, byType[each], job);
        }
    }
    return rows;
}

} // namespace

TypesPanel::TypesPanel(Session& session)
    : Panel(session, "Types", Follows::Type),
      m_tree(new ShareTree(session, "Attributes", {"Attribute", "Records", "Share"}))
{
    m_tree->view()->setEmptyText("These records have no attributes.");
    m_tree->view()->setColumnWidths({0, 9, 14});
    m_tree->view()->setTextElideMode(Qt::ElideLeft);
    body()->addWidget(m_tree);
    setFocusProxy(m_tree);
}

QString TypesPanel::sql() const
{
    const TypeId type = session().type();
    for (QModelIndex row = m_tree->view()->currentIndex().siblingAtColumn(0); row.isValid(); row = row.parent()) {
        if (row.data().toString().startsWith(glyphOf(PathClass::Variant)))
            return toQString(variantsSql(session().profile(), type));
    }
    const std::string condition =
        type == allTypes ? "" : "WHERE record_type = " + sqlLiteral(session().profile().types[type].name) + "\n";
    return toQString("SELECT record_type, class, condition, path, data_type, coverage, filled\nFROM inventory\n" +
                     condition + "ORDER BY record_type, class = 'optional', class, condition");
}

void TypesPanel::refresh()
{
    lane().start([snapshot = session().snapshot(),
                  type = session().type()](const Job& job) { return outlineTypes(snapshot, type, job); },
                 [this](ShareOutline outline) { m_tree->present(std::move(outline)); });
}

void TypesPanel::clear()
{
    m_tree->present({});
}

} // namespace pathlens::ui
