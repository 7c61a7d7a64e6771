#include "ui/attributes/variant_rows.h"

#include "core/database/coverage_queries.h"
#include "core/summary/variant_summary.h"
#include "ui/widgets/path_text.h"
#include "ui/widgets/plain_text.h"

namespace pathlens::ui {
namespace {

/// A selector with more rows than this starts with its values closed.
constexpr std::size_t mostOpenVariantRows = 20;

class VariantOutliner {
public:
    VariantOutliner(ShareOutline& rows, Outline::Node parent, TypeId type)
        : m_rows(rows), m_parent(parent), m_profile(*rows.snapshot->profile), m_records(m_profile.records(type).size()),
          m_typeScope(typeScope(m_profile, type))
    {
    }

    void outline(const VariantSummary& summary)
    {
        for (const SelectorSummary& selector : summary.selectors)
            addSelector(selector);
        for (const AlternativeSides& alternatives : summary.alternatives)
            addAlternatives(alternatives.sides);
        // A lone heading hides nothing else by being open.
        if (const std::vector<Outline::Node>& headings = m_rows.outline[m_parent].children; headings.size() == 1)
            m_rows.items[headings.front()].isOpen = true;
    }

private:
    [[nodiscard]] QString titleOf(PathId path) const { return pathTitle(m_profile, path); }

    static std::function<Filter()> listed(const QString& label, std::vector<RecordIndex> records)
    {
        return [label, list = std::make_shared<std::vector<RecordIndex>>(std::move(records))] {
            return withRecords(label.toStdString(), *list);
        };
    }

    /// Paths beside the selector go by their steps from there.
    [[nodiscard]] ShareItem pathItem(const VariantPath& path, PathId beside, std::size_t records) const
    {
        const QString title = titleOf(path.path);
        const bool isBeside = beside != Paths::record && m_profile.paths().isWithin(path.path, beside);
        QString text = glyphOf(PathClass::Variant) + " " + title.mid(isBeside ? titleOf(beside).size() + 1 : 0);
        if (path.pathsBelow != 0)
            text += toQString(" +" + formatCount(path.pathsBelow));
        QString caption = title;
        if (path.pathsBelow != 0)
            caption += toQString(", with " + formatCount(path.pathsBelow, "attribute") + " below,");
        caption += toQString(" is in " + formatCount(path.records.size()) + " of " + formatCount(records, "record"));
        return {.text = text + (path.isWeak ? " ?" : ""),
                .caption = caption + (path.isWeak ? ". The rule is weak." : "."),
                .count = path.records.size(),
                .part = path.records.size(),
                .whole = records,
                .tone = Tone::Variant,
                .path = path.path};
    }

    void addSelector(const SelectorSummary& selector)
    {
        const QString title = titleOf(selector.selector);
        const QString values = toQString(formatCount(selector.values.size(), "value"));
        const QString where = selector.scope == Paths::record ? "."
                                                              : " in each " + stepTitle(m_profile, selector.scope) +
                                                                    ", so a record can count under several.";
        const Outline::Node heading = m_rows.add(m_parent, {.text = title + " · " + values,
                                                            .caption = title + " has one of " + values + where,
                                                            .isHeading = true,
                                                            .isOpen = selector.values.size() <= mostOpenVariantRows,
                                                            .path = selector.selector});
        std::size_t rows = 0;
        for (const SelectorValue& value : selector.values)
            rows += 1 + value.brings.size();
        for (const SelectorValue& value : selector.values)
            addValue(heading, selector, value, rows <= mostOpenVariantRows);
        for (const VariantPath& exception : selector.exceptions) {
            ShareItem item = pathItem(exception, m_profile.paths()[selector.selector].parent, m_records);
            item.text = "Exceptions: " + item.text;
            item.caption = titleOf(exception.path) + " occurs under a value that does not bring it.";
            item.tone = Tone::Warning;
            item.leads = {{exception.records.size(), "against the rule",
                           listed(titleOf(exception.path) + " against its rule", exception.records)}};
            m_rows.add(heading, std::move(item));
        }
    }

    void addValue(Outline::Node heading, const SelectorSummary& selector, const SelectorValue& value, bool isOpen)
    {
        const QString text = value.text.empty() ? "(no value)" : oneLine(value.text);
        const QString label = titleOf(selector.selector) + " = " + text;
        // SQL over whole records cannot say that value and path share one item of a list.
        const bool isInList = selector.scope != Paths::record;
        std::function<Filter()> scope = [&profile = m_profile, path = selector.selector, text = value.text,
                                         type = m_typeScope] { return among(selecting(profile, path, text), type()); };
        if (isInList && value.text.empty())
            scope = listed(label, value.records);
        const std::size_t records = value.records.size();
        const Outline::Node node = m_rows.add(
            heading, {.text = text,
                      .caption = label + " brings " +
                                 toQString(value.brings.empty() ? "no attribute of its own."
                                                                : formatCount(value.brings.size(), "attribute") + "."),
                      .count = records,
                      .part = records,
                      .whole = m_records,
                      .isOpen = isOpen,
                      .path = selector.selector,
                      .leads = {{records, {}, scope}}});
        for (const VariantPath& path : value.brings) {
            ShareItem item = pathItem(path, m_profile.paths()[selector.selector].parent, records);
            item.leads = presenceLeads(m_profile, path.path, path.records.size(), records, scope);
            if (isInList) {
                const auto holders = listed("has " + titleOf(path.path) + " there", path.records);
                item.leads[0].filter = [holders, scope] { return among(holders(), scope()); };
                item.leads[1].filter = [holders, scope, lacks = "lacks " + titleOf(path.path) + " there"] {
                    return among(negated(holders(), lacks.toStdString()), scope());
                };
            }
            m_rows.add(node, std::move(item));
        }
    }

    void addAlternatives(const std::vector<std::vector<VariantPath>>& sides)
    {
        const PathId parent = m_profile.paths()[sides.front().front().path].parent;
        const QString place = parent == Paths::record ? "the record" : titleOf(parent);
        const Outline::Node heading =
            m_rows.add(m_parent, {.text = "Alternatives in " + place,
                                  .caption = "These sides exclude each other, and no value says which comes.",
                                  .isHeading = true,
                                  .isOpen = sides.size() <= mostOpenVariantRows});
        QString word = "either ";
        for (const std::vector<VariantPath>& side : sides) {
            for (const VariantPath& path : side) {
                ShareItem item = pathItem(path, parent, m_records);
                item.text.prepend(std::exchange(word, "    with "));
                item.leads = presenceLeads(m_profile, path.path, path.records.size(), m_records, m_typeScope);
                m_rows.add(heading, std::move(item));
            }
            word = "or ";
        }
    }

    ShareOutline& m_rows;
    Outline::Node m_parent;
    const Profile& m_profile;
    std::size_t m_records;
    std::function<Filter()> m_typeScope;
};

} // namespace

void addVariantRows(ShareOutline& rows, Outline::Node parent, TypeId type, const Job& job)
{
    VariantOutliner(rows, parent, type).outline(summarizeVariants(*rows.snapshot->profile, type, job));
}

} // namespace pathlens::ui
