#include "core/base/text.h"
#include "core/profile/folds/type_tags.h"
#include "core/profile/folds/typed_value.h"
#include "core/profile/folds/wrapper_rules.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <map>

namespace pathlens {
namespace {

/// The branch of a union that is a record, and goes by the full name of its type.
constexpr TypeTag recordBranch{"", TagSet::Words, Wrapped::Group};

/// Where more of a path's groups than this are no wrappers, its members are attributes that are called like tags.
constexpr double mostShareOfOtherGroups = 0.05;

/// `com.acme.Address`.
bool isFullTypeName(std::string_view name)
{
    const std::size_t dot = name.rfind('.');
    return dot != std::string_view::npos && dot + 1 < name.size() && name[dot + 1] >= 'A' && name[dot + 1] <= 'Z' &&
           name.front() >= 'a' && name.front() <= 'z' && name.find_first_of(" /:") == std::string_view::npos;
}

/// Tells wrappers from other groups, and writes what they hold.
class Unwrapper {
public:
    explicit Unwrapper(const FoldScan& scan) : m_scan(&scan), m_tape(&scan.tape())
    {
        for (const TypeTag& tag : publishedTypeTags()) {
            if (const std::optional<NameId> name = m_tape->names().find({Role::Child, tag.name}))
                m_tags[*name] = &tag;
        }
    }

    [[nodiscard]] bool knowsNoName() const { return m_tags.empty(); }

    [[nodiscard]] const TypeTag* tagCalled(NameId name) const
    {
        const auto found = m_tags.find(name);
        return found != m_tags.end() ? found->second : nullptr;
    }

    void addRecordBranch(NameId name) { m_tags.try_emplace(name, &recordBranch); }
    void unwrapAt(PathId path, TagSet set) { m_setAt[path] = set; }

    /// Null for a node that is no wrapper.
    [[nodiscard]] const TypeTag* tagOf(NodeId node) const
    {
        const Tape& tape = *m_tape;
        if (tape[node].kind() != Kind::Group || tape[node].end == node + 1)
            return nullptr;
        const NodeId inner = contentOfWrapper(node);
        const TypeTag* tag = tagCalled(tape[inner].name());
        if (tag == nullptr)
            return nullptr;
        const bool isList = tag->content == Wrapped::List || tag->content == Wrapped::Numbers;
        for (NodeId other = tape[inner].end; other < tape[node].end; other = tape[other].end) {
            if (!isIdleTag(other) && (tape[other].name() != tape[inner].name() || !tape[other].has(Node::inArray)))
                return nullptr;
        }
        // A count that is called N has no quotes.
        if (tag->set == TagSet::Letters && tag->content == Wrapped::Number && tape[inner].kind() == Kind::Number)
            return nullptr;
        return (tape[inner].has(Node::inArray) ? isList : isIdleTag(inner) || fits(inner, tag->content)) ? tag
                                                                                                         : nullptr;
    }

    /// Writes what a node holds if it is a wrapper, and else the node.
    void write(TapeWriter& out, const Spot& spot) const
    {
        const auto set = m_setAt.find(m_scan->pathOf(spot.origin));
        const TypeTag* tag = set != m_setAt.end() ? tagOf(spot.origin) : nullptr;
        if (tag != nullptr && tag->set == set->second)
            writeContent(out, spot, tag->content);
        else
            out.copyAs(spot.name, spot.origin, spot.inArray);
    }

private:
    /// Some programs write every tag, and null under those that do not apply.
    [[nodiscard]] bool isIdleTag(NodeId node) const
    {
        const Node& held = (*m_tape)[node];
        return held.kind() == Kind::Null && isLeaf(*m_tape, node) && !held.has(Node::inArray) &&
               tagCalled(held.name()) != nullptr;
    }

    /// The first member that is not idle, or else the last.
    [[nodiscard]] NodeId contentOfWrapper(NodeId node) const
    {
        NodeId inner = node + 1;
        while (inner + 1 < (*m_tape)[node].end && isIdleTag(inner))
            ++inner;
        return inner;
    }

    [[nodiscard]] bool isGroup(NodeId node) const
    {
        return (*m_tape)[node].kind() == Kind::Group || (*m_tape)[node].kind() == Kind::EmptyGroup;
    }

    [[nodiscard]] bool holdsOnly(NodeId node, std::string_view name) const
    {
        return (isGroup(node) || (*m_tape)[node].kind() == Kind::Empty) &&
               std::ranges::all_of(childNodes(*m_tape, node),
                                   [&](NodeId child) { return localName(*m_tape, child) == name; });
    }

    /// An empty array is a node, and no item.
    [[nodiscard]] std::vector<NodeId> itemsIn(NodeId node) const
    {
        std::vector<NodeId> items = childNodes(*m_tape, node);
        std::erase_if(items, [&](NodeId item) {
            return isIdleTag(item) ||
                   ((*m_tape)[item].kind() == Kind::EmptyList && !(*m_tape)[item].has(Node::inArray));
        });
        return items;
    }

    [[nodiscard]] bool isEntry(NodeId node) const
    {
        const std::vector<NodeId> parts = childNodes(*m_tape, node);
        return parts.size() == 2 && isLeaf(*m_tape, parts[0]) && (*m_tape)[parts[0]].kind() == Kind::Text &&
               localName(*m_tape, parts[1]) == "value";
    }

    /// The value of an instant: the node's own, or that of the number which is wrapped once more inside it.
    [[nodiscard]] Value instantIn(NodeId node) const
    {
        const TypeTag* inner = tagOf(node);
        if (inner != nullptr && inner->content == Wrapped::Number)
            return asStated(m_tape->value(contentOfWrapper(node)), StatedKind::Number);
        return isLeaf(*m_tape, node) ? m_tape->value(node) : Value();
    }

    [[nodiscard]] bool fits(NodeId node, Wrapped content) const
    {
        const Tape& tape = *m_tape;
        const Value value = isLeaf(tape, node) ? tape.value(node) : Value();
        switch (content) {
        case Wrapped::Text:
            return value.kind == Kind::Text || value.kind == Kind::Empty;
        case Wrapped::Number:
            return value.kind == Kind::Number || value.text == "NaN" || value.text.ends_with("Infinity") ||
                   (value.kind == Kind::Text && value.text.find_first_not_of("0123456789.+-eE") == std::string::npos);
        case Wrapped::Boolean:
            return value.text == "true" || value.text == "false" || value.text == "0" || value.text == "1";
        case Wrapped::Null:
            return value.kind == Kind::Null || value.kind == Kind::Empty || value.text == "true" ||
                   value.text == "NULL_VALUE";
        case Wrapped::Instant:
            return instantIn(node).hasText();
        case Wrapped::Group:
            return isGroup(node);
        case Wrapped::List:
        case Wrapped::Numbers:
            return value.kind == Kind::EmptyList ||
                   (childNodes(tape, node).size() == 1 && holdsOnly(node, "data") && holdsOnly(node + 1, "value"));
        case Wrapped::Fields:
            return holdsOnly(node, "fields") && childNodes(tape, node).size() <= 1;
        case Wrapped::Values:
            return holdsOnly(node, "values");
        case Wrapped::Entries:
            return (holdsOnly(node, "values") || holdsOnly(node, "member")) &&
                   std::ranges::all_of(itemsIn(node), [&](NodeId item) { return isEntry(item); });
        }
        return false;
    }

    void writeItems(TapeWriter& out, const Spot& spot, NodeId holder, Wrapped content) const
    {
        writeList(out, spot, itemsIn(holder), [&](NameId name, NodeId item) {
            if (content == Wrapped::Numbers && isLeaf(*m_tape, item))
                out.add(name, asStated(m_tape->value(item), StatedKind::Number), item, TapeWriter::InArray::Yes);
            else
                write(out, {name, item, TapeWriter::InArray::Yes});
        });
    }

    void writeContent(TapeWriter& out, const Spot& spot, Wrapped content) const
    {
        const Tape& tape = *m_tape;
        const NodeId inner = contentOfWrapper(spot.origin);
        const auto add = [&](Value value) { out.add(spot.name, value, inner, spot.inArray); };
        switch (isIdleTag(inner) ? Wrapped::Null : content) {
        case Wrapped::Text:
            return add(tape.value(inner));
        case Wrapped::Number:
            return add(asStated(tape.value(inner), StatedKind::Number));
        case Wrapped::Boolean:
            return add({tape.ownText(inner).size() == 1 ? Kind::Number : Kind::Boolean, tape.ownText(inner)});
        case Wrapped::Null:
            return add({Kind::Null});
        case Wrapped::Instant:
            return add(instantIn(inner));
        case Wrapped::Group:
            return out.copyAs(spot.name, inner, spot.inArray);
        case Wrapped::List:
        case Wrapped::Numbers:
            return writeItems(out, spot,
                              tape[inner].has(Node::inArray) || isLeaf(tape, inner) ? spot.origin : inner + 1, content);
        case Wrapped::Fields:
            return isLeaf(tape, inner) ? add({Kind::EmptyGroup}) : out.copyAs(spot.name, inner + 1, spot.inArray);
        case Wrapped::Values:
            return writeItems(out, spot, inner, content);
        case Wrapped::Entries:
            out.open(spot.name, spot.origin, spot.inArray);
            for (const NodeId entry : itemsIn(inner)) {
                const std::vector<NodeId> parts = childNodes(tape, entry);
                write(out, {out.name(tape.value(parts[0]).text), parts[1]});
            }
            return out.close();
        }
    }

    const FoldScan* m_scan;
    const Tape* m_tape;
    absl::flat_hash_map<NameId, const TypeTag*> m_tags;
    absl::flat_hash_map<PathId, TagSet> m_setAt;
};

/// The wrappers of one set of tags.
struct Wrappers {
    std::vector<PathId> paths;
    std::uint64_t count = 0;
    const TypeTag* first = nullptr;
    bool areTelling = false;
};

/// The set whose tags a path's members are. Dollars mark a tag wherever they stand; other names only where the path
/// has no member besides.
std::optional<TagSet> tagSetBelow(const FoldScan& scan, const Unwrapper& unwrapper, PathId path)
{
    std::optional<TagSet> set;
    bool hasOthers = false;
    for (const PathId id : scan.paths()[path].children) {
        const Path& child = scan.paths()[id];
        if (child.kind == StepKind::Key)
            continue;
        const TypeTag* tag = child.kind == StepKind::Named ? unwrapper.tagCalled(child.name) : nullptr;
        if (tag != nullptr && tag->set == TagSet::Dollars)
            return tag->set;
        hasOthers |= tag == nullptr || tag->set != set.value_or(tag->set);
        set = tag != nullptr ? tag->set : set;
    }
    return hasOthers ? std::nullopt : set;
}

void addWrappersAt(const FoldScan& scan, const Unwrapper& unwrapper, PathId path, TagSet set, Wrappers& wrappers)
{
    const Tape& tape = scan.tape();
    // An element's name may well be a data type's, so in XML a wrapper must say that it is a value.
    if (set == TagSet::Words && !tape.isQuoted(scan.nodes(path).front()) && scan.nameOf(path) != "value")
        return;
    std::uint32_t count = 0;
    std::uint32_t others = 0;
    const TypeTag* first = nullptr;
    bool areTelling = false;
    bool hasNull = false;
    for (const NodeId node : scan.nodes(path)) {
        if (const TypeTag* tag = unwrapper.tagOf(node); tag != nullptr && tag->set == set) {
            ++count;
            first = first != nullptr ? first : tag;
            areTelling |= tag->isTelling;
        } else {
            others += tape[node].kind() == Kind::Group ? 1 : 0;
            hasNull |= tape[node].kind() == Kind::Null;
        }
    }
    if (count == 0 || (set != TagSet::Dollars && others > mostShareOfOtherGroups * count))
        return;
    wrappers.paths.push_back(path);
    wrappers.count += count;
    wrappers.first = wrappers.first != nullptr ? wrappers.first : first;
    // A union is there to let a value be null.
    wrappers.areTelling |= areTelling || (set == TagSet::Words && hasNull && first->content == Wrapped::Number);
}

/// Whether some group has several members and nothing but wrappers, which attributes called `S` would not explain.
bool fillAGroup(const Paths& paths, std::span<const PathId> wrappers)
{
    absl::flat_hash_map<PathId, std::size_t> members;
    return std::ranges::any_of(wrappers, [&](PathId id) {
        const Path& group = paths[paths[id].parent];
        return ++members[paths[id].parent] == group.children.size() &&
               (group.children.size() > 1 || paths[id].kind == StepKind::Member);
    });
}

/// A type's name says nothing where it is the only branch that a path has.
void addRecordBranches(const FoldScan& scan, Unwrapper& unwrapper, Wrappers& wrappers)
{
    const Paths& paths = scan.paths();
    for (const PathId id : paths.inTreeOrder(Paths::envelope)) {
        const Path& path = paths[id];
        if (path.depth > 0 && path.children.size() == 1 &&
            unwrapper.tagCalled(paths[path.children.front()].name) == nullptr &&
            isFullTypeName(scan.nameOf(path.children.front())))
            wrappers.paths.push_back(id);
    }
    for (const PathId id : wrappers.paths) {
        if (isFullTypeName(scan.nameOf(paths[id].children.front())))
            unwrapper.addRecordBranch(paths[paths[id].children.front()].name);
    }
}

} // namespace

std::vector<Reshaping> findTypedWrappers(const FoldScan& scan)
{
    const auto unwrapper = std::make_shared<Unwrapper>(scan);
    if (unwrapper->knowsNoName())
        return {};
    const Paths& paths = scan.paths();
    std::map<TagSet, Wrappers> sets;
    for (const PathId id : paths.inTreeOrder(Paths::envelope)) {
        if (const std::optional<TagSet> set = paths[id].depth > 0 ? tagSetBelow(scan, *unwrapper, id) : std::nullopt)
            addWrappersAt(scan, *unwrapper, id, *set, sets[*set]);
    }
    const auto isClear = [&](const auto& set) {
        return set.second.areTelling || (set.first == TagSet::Letters && fillAGroup(paths, set.second.paths));
    };
    // What only looks like a wrapper must not go with the real ones, in their round or in a later one.
    const bool anyIsClear = std::ranges::any_of(sets, isClear);
    std::erase_if(sets, [&](const auto& set) {
        return set.second.count == 0 || (!isClear(set) && (anyIsClear || scan.tape().isReshaped()));
    });

    std::vector<Reshaping> found;
    for (auto& [set, wrappers] : sets) {
        if (set == TagSet::Words)
            addRecordBranches(scan, *unwrapper, wrappers);
        // The tags' own paths are about to go, so no other rule is to have them.
        std::vector<PathId> taken = wrappers.paths;
        for (const PathId path : wrappers.paths) {
            unwrapper->unwrapAt(path, set);
            std::ranges::copy_if(paths[path].children, std::back_inserter(taken),
                                 [&](PathId tag) { return paths[tag].children.empty(); });
        }
        found.push_back({Paths::envelope, anyIsClear ? Evidence::Clear : Evidence::Possible,
                         fmt::format("{} in a tag that names a data type, such as {}",
                                     formatCount(wrappers.count, "value is", "values are"), wrappers.first->name),
                         std::move(taken), [unwrapper, &tape = scan.tape()](TapeWriter& out, NodeId node, NodeId) {
                             if (unwrapper->tagOf(node) == nullptr)
                                 return node;
                             unwrapper->write(out, Spot::of(tape, node));
                             return tape[node].end;
                         }});
    }
    return found;
}

} // namespace pathlens
