#include "core/base/text.h"
#include "core/profile/folds/typed_value.h"
#include "core/profile/folds/wrapper_rules.h"

#include <fmt/format.h>

#include <set>

namespace pathlens {
namespace {

/// A few lines may have lost their partner. Where more have none, the actions are records among others.
constexpr double mostShareOfLoneLines = 0.1;

bool namesHeader(std::string_view name)
{
    return name == "header" || name == "head" || name == "meta" || name == "metadata";
}

/// A header counts as an action: it too says something about the next line.
bool namesAction(std::string_view name)
{
    return namesHeader(name) || name == "index" || name == "create" || name == "insert" || name == "update" ||
           name == "upsert" || name == "delete";
}

bool isObjectLine(const Tape& tape, NodeId line)
{
    return tape[line].kind() == Kind::EmptyGroup ||
           (tape[line].kind() == Kind::Group && tape[line + 1].name() != Names::item);
}

/// One member, which is named for an action and holds nothing but single values.
bool isActionLine(const Tape& tape, NodeId line)
{
    const NodeId action = line + 1;
    if (tape[line].kind() != Kind::Group || tape[action].end != tape[line].end || tape[action].has(Node::inArray) ||
        !isObjectLine(tape, action) || !namesAction(localName(tape, action)))
        return false;
    for (NodeId detail = action + 1; detail < tape[action].end; ++detail) {
        if (!isLeaf(tape, detail) || tape[detail].has(Node::inArray))
            return false;
    }
    return true;
}

bool needsDocument(const Tape& tape, NodeId actionLine)
{
    return localName(tape, actionLine + 1) != "delete";
}

/// Whether the sibling after an action's line is its document.
bool headsDocument(const Tape& tape, NodeId line, NodeId end)
{
    const NodeId next = tape[line].end;
    return needsDocument(tape, line) && next < end && tape[next].name() == tape[line].name() &&
           isObjectLine(tape, next) && !isActionLine(tape, next);
}

/// The action and its details start with an underscore, which keeps them apart from the document's own members.
NodeId joinActionLine(TapeWriter& out, const Tape& tape, NodeId line, NodeId end)
{
    if (!isActionLine(tape, line))
        return line;
    const NodeId action = line + 1;
    const NodeId document = tape[line].end;
    const NodeId next = headsDocument(tape, line, end) ? tape[document].end : document;
    const auto freeName = [&](std::string_view wanted) {
        NameId name = out.name(wanted.starts_with('_') ? std::string(wanted) : fmt::format("_{}", wanted));
        for (NodeId member = document + 1; member < next; member = tape[member].end) {
            if (tape[member].name() == name)
                name = out.name(fmt::format("_line{}", localName(tape, member)));
        }
        return name;
    };
    const Spot spot = Spot::of(tape, line);
    out.open(spot.name, line, spot.inArray);
    if (!namesHeader(localName(tape, action)))
        out.add(freeName("action"), {Kind::Text, localName(tape, action)}, action);
    for (NodeId detail = action + 1; detail < tape[action].end; ++detail)
        out.copyAs(freeName(localName(tape, detail)), detail);
    out.copySiblings(document + 1, next);
    out.close();
    return next;
}

std::optional<Reshaping> judgeActionLines(const FoldScan& scan, PathId path)
{
    const Tape& tape = scan.tape();
    const std::span<const NodeId> lines = scan.nodes(path);
    std::uint32_t actions = 0;
    std::uint32_t documents = 0;
    std::uint32_t lone = 0;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const bool isAction = isActionLine(tape, lines[at]);
        actions += isAction ? 1 : 0;
        if (isAction && at + 1 < lines.size() && lines[at + 1] == tape[lines[at]].end &&
            headsDocument(tape, lines[at], tape.size())) {
            ++documents;
            ++at;
        } else if (!isAction || needsDocument(tape, lines[at])) {
            ++lone;
        }
    }
    if (actions == 0)
        return std::nullopt;
    // A single header may be that of the whole file.
    const bool isHeader = isActionLine(tape, lines.front()) && namesHeader(localName(tape, lines.front() + 1));
    const bool isClear =
        documents > (isHeader ? 1 : 0) && lone <= mostShareOfLoneLines * static_cast<double>(lines.size());
    return Reshaping{
        path,
        isClear ? Evidence::Clear : Evidence::Possible,
        fmt::format("{} the next", formatCount(documents, "line heads", "lines each head")),
        {path},
        [&tape](TapeWriter& out, NodeId line, NodeId end) { return joinActionLine(out, tape, line, end); }};
}

} // namespace

std::vector<Reshaping> findActionLines(const FoldScan& scan)
{
    const Paths& paths = scan.paths();
    std::set<PathId> lists;
    for (const PathId id : paths.inTreeOrder(Paths::envelope)) {
        const Path& line = paths[paths[id].parent];
        if ((line.kind == StepKind::Root || line.isInArray) && namesAction(scan.nameOf(id)) &&
            std::ranges::any_of(scan.firstNodes(paths[id].parent),
                                [&](NodeId node) { return isActionLine(scan.tape(), node); }))
            lists.insert(paths[id].parent);
    }
    std::vector<Reshaping> found;
    for (const PathId list : lists) {
        if (std::optional<Reshaping> reshaping = judgeActionLines(scan, list))
            found.push_back(std::move(*reshaping));
    }
    return found;
}

} // namespace pathlens
