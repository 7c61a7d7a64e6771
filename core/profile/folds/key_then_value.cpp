#include "core/base/text.h"
#include "core/profile/folds/typed_value.h"
#include "core/profile/folds/wrapper_rules.h"

#include <fmt/format.h>

#include <set>

namespace pathlens {
namespace {

/// A stray key does not speak against the others, but names that only now and then precede a value are no keys.
constexpr double leastShareOfKeysWithValue = 0.9;

bool isSameWord(std::string_view name, std::string_view word)
{
    return name.size() == word.size() && qstrnicmp(name.data(), word.data(), word.size()) == 0;
}

bool namesDictionary(std::string_view name)
{
    return name == "dict" || name == "map";
}

/// An element whose name says only of what kind its content is, or only that it is a value.
bool namesNoAttribute(std::string_view name)
{
    return kindNamedBy(name) || namesDictionary(name) || name == "array" || name == "true" || name == "false" ||
           name == "null" || isSameWord(name, "value") || isSameWord(name, "val");
}

/// Whether the element can give up its name without a loss.
bool isKeyedValue(const Tape& tape, NodeId node)
{
    const std::string_view name = localName(tape, node);
    if (name == "true" || name == "false" || name == "null")
        return tape[node].kind() == Kind::Empty;
    if (name == "array") {
        return tape[node].kind() != Kind::Text && std::ranges::all_of(childNodes(tape, node), [&](NodeId item) {
                   return tape.names().roleOf(tape[item].name()) == Role::Child && isKeyedValue(tape, item);
               });
    }
    return namesNoAttribute(name);
}

/// The value that follows a key, among siblings that end at `end`.
std::optional<NodeId> valueAfterKey(const Tape& tape, NodeId key, NodeId end)
{
    NodeId next = tape[key].end;
    if (next < end && tape[next].name() == Names::text && trimmed(tape.ownText(next)).empty())
        ++next;
    const bool isKey = isLeaf(tape, key) && (tape[key].kind() == Kind::Text || tape[key].kind() == Kind::Empty);
    return isKey && next < end && isKeyedValue(tape, next) ? std::optional(next) : std::nullopt;
}

void writeKeyedValue(TapeWriter& out, const Tape& tape, const Spot& spot)
{
    const NodeId node = spot.origin;
    const std::string_view element = localName(tape, node);
    const std::optional<StatedKind> kind = kindNamedBy(element);
    if (element == "array") {
        writeList(out, spot, childNodes(tape, node), [&](NameId name, NodeId item) {
            writeKeyedValue(out, tape, {name, item, TapeWriter::InArray::Yes});
        });
    } else if (element == "true" || element == "false") {
        out.add(spot.name, {Kind::Boolean, element}, node, spot.inArray);
    } else if (element == "null") {
        out.add(spot.name, {Kind::Null}, node, spot.inArray);
    } else if (namesDictionary(element) && tape[node].kind() == Kind::Empty) {
        out.add(spot.name, {Kind::EmptyGroup}, node, spot.inArray);
    } else if (kind && isLeaf(tape, node)) {
        out.add(spot.name, asStated(tape.value(node), *kind), node, spot.inArray);
    } else {
        out.copyAs(spot.name, node, spot.inArray);
    }
}

std::optional<Reshaping> judgeKeys(const FoldScan& scan, PathId keyPath)
{
    const Tape& tape = scan.tape();
    const Path& keys = scan.paths()[keyPath];
    const bool isCalledKey = isSameWord(scan.nameOf(keyPath), "key");
    const bool inDictionary = isCalledKey && namesDictionary(scan.nameOf(keys.parent));
    // Items with one name and one value each are pairs, which have a fold of their own.
    const Path& holders = scan.paths()[keys.parent];
    const bool isPair = !keys.isList && !inDictionary;
    if (holders.isMixed || (isPair && holders.isList))
        return std::nullopt;

    std::uint32_t withValue = 0;
    std::set<std::string_view> valueNames;
    for (const NodeId holder : scan.nodes(keys.parent)) {
        for (NodeId child = holder + 1; child < tape[holder].end; child = tape[child].end) {
            if (scan.pathOf(child) != keyPath)
                continue;
            if (const std::optional<NodeId> value = valueAfterKey(tape, child, tape[holder].end)) {
                ++withValue;
                valueNames.insert(localName(tape, *value));
            }
        }
    }
    if (withValue == 0)
        return std::nullopt;

    // Names that are each followed by a date or a number are a list of things, such as birthdays.
    const std::string_view only = *valueNames.begin();
    const bool namesOnlyKinds = inDictionary || valueNames.size() > 1 || only == "string" || !kindNamedBy(only);
    const bool isRegular = !isPair && withValue >= leastShareOfKeysWithValue * keys.nodeCount;
    // The values' own paths are about to go, so no other rule is to have them.
    std::vector<PathId> taken{keyPath};
    std::ranges::copy_if(holders.children, std::back_inserter(taken),
                         [&](PathId child) { return valueNames.contains(scan.nameOf(child)); });
    return Reshaping{keys.parent,
                     !isRegular       ? Evidence::Possible
                     : namesOnlyKinds ? Evidence::Clear
                                      : Evidence::Likely,
                     fmt::format("each <{}> names the element after it", scan.nameOf(keyPath)), std::move(taken),
                     [&scan, &tape, keyPath](TapeWriter& out, NodeId key, NodeId end) {
                         const std::optional<NodeId> value =
                             scan.pathOf(key) == keyPath ? valueAfterKey(tape, key, end) : std::nullopt;
                         if (!value)
                             return key;
                         writeKeyedValue(out, tape, {out.name(tape.value(key).text), *value});
                         return tape[*value].end;
                     }};
}

} // namespace

std::vector<Reshaping> findKeysBeforeValues(const FoldScan& scan)
{
    std::vector<Reshaping> found;
    const Paths& paths = scan.paths();
    if (std::ranges::count(scan.tape().sources(), Format::Xml, &Source::format) == 0 && !scan.tape().isReshaped())
        return found;
    for (const PathId id : paths.inTreeOrder(Paths::envelope)) {
        const Path& path = paths[id];
        if (!path.hasValues || path.isAttribute || path.isInArray || path.depth < 2 ||
            (!isSameWord(scan.nameOf(id), "key") && !isSameWord(scan.nameOf(id), "name")))
            continue;
        // Without repeated keys, nothing but values may stand beside them.
        const auto isValue = [&](PathId sibling) { return namesNoAttribute(scan.nameOf(sibling)); };
        const auto isInPlace = [&](PathId other) { return other == id || paths[other].isAttribute || isValue(other); };
        const std::span<const PathId> siblings = paths[path.parent].children;
        if (std::ranges::none_of(siblings, isValue) || (!path.isList && !std::ranges::all_of(siblings, isInPlace)))
            continue;
        if (std::optional<Reshaping> reshaping = judgeKeys(scan, id))
            found.push_back(std::move(*reshaping));
    }
    return found;
}

} // namespace pathlens
