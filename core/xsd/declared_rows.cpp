#include "core/xsd/declared_rows.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

DeclaredRow rowOfField(const Xsd& xsd, const XsdField& field)
{
    return {.occurs = describeOccurs(field),
            .type = describeType(xsd.types[field.type]) + (field.isNillable ? ", nillable" : "") +
                    (field.isRecursive ? ", recursive" : ""),
            .documentation = field.documentation};
}

} // namespace

DeclaredRow observedRow(const Profile& profile, const Declared& declared, PathId path)
{
    const DeclaredPath& entry = declared.paths[path];
    DeclaredRow row = entry.field != nullptr ? rowOfField(*declared.xsd, *entry.field) : DeclaredRow();
    row.path = profile.paths()[path].text;
    row.label = profile.shownLabel(path);
    row.inEnvelope = profile.paths()[path].inEnvelope;
    row.status = verdictName(entry.verdict);
    row.isRemarkable = entry.verdict > Verdict::AsDeclared;
    if (const PathStats* stats = profile.inventory.find(allTypes, path))
        row.occurrences = stats->nodeCount;
    return row;
}

DeclaredRow unusedRow(const Profile& profile, const Declared& declared, PathId parent, const XsdField& field)
{
    DeclaredRow row = rowOfField(*declared.xsd, field);
    for (const PathId id : profile.paths().steps(parent)) {
        const Path& step = profile.paths()[id];
        (row.path += '/') += step.step.substr(0, step.kind == StepKind::Pair ? step.step.find('[') : std::string::npos);
    }
    row.path += (field.isAttribute ? "/@" : "/") + field.name.local;
    row.inEnvelope = profile.paths()[parent].inEnvelope;
    row.status = field.minOccurs > 0 ? "required, never present" : "allowed, never used";
    row.isRemarkable = true;
    return row;
}

std::vector<DeclaredRow> declaredRows(const Profile& profile, const Declared& declared)
{
    std::vector<DeclaredRow> rows;
    for (const PathId root : {Paths::record, Paths::envelope}) {
        for (const PathId id : profile.paths().inTreeOrder(root)) {
            if (declared.paths[id].verdict != Verdict::Outside)
                rows.push_back(observedRow(profile, declared, id));
            for (const XsdField* field : declared.paths[id].unused)
                rows.push_back(unusedRow(profile, declared, id, *field));
        }
    }
    return rows;
}

std::string summarizeDeclared(const Declared& declared)
{
    const std::string& file = declared.xsd->files.front();
    const std::size_t missing = declared.count(Verdict::Missing);
    return fmt::format("{}: {} undeclared, {}{} optional and always present, {} never used",
                       file.substr(file.rfind('/') + 1), formatCount(declared.count(Verdict::Undeclared)),
                       missing == 0 ? "" : formatCount(missing) + " required and not always present, ",
                       formatCount(declared.count(Verdict::AlwaysPresent)), formatCount(declared.unusedCount()));
}

} // namespace pathlens
