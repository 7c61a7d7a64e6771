#include "core/nested/shape.h"

#include "core/profile/paths/path_index.h"
#include "core/schema/data_types.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

namespace pathlens {
namespace {

class Shaper {
public:
    Shaper(const Profile& profile, const ShapeOptions& options)
        : m_profile(&profile), m_paths(&profile.paths()), m_tape(&profile.pathIndex->tape()), m_options(&options),
          m_hasArrays(m_tape->isReshaped() || std::ranges::count(m_tape->sources(), Format::Json, &Source::format) > 0)
    {
    }

    /// Gives a field that has its paths a type, or fields.
    void fill(NestedField& field) const
    {
        addChildren(field);
        SharedColumnType type;
        bool hasText = false;
        for (const PathId path : field.paths) {
            if (const PathStats* stats = statsOf(path)) {
                type.add(stats);
                hasText = hasText || stats->distinctCount > 0;
            }
        }
        field.type = type.type();

        const bool isRoot = field.path.empty();
        const bool mustWrap = isRoot || (field.isArray && !m_options->allowsNullItems && gapCount(field) > 0);
        if (field.fields.empty() ? mustWrap : hasText) {
            field.fields.push_back(
                {std::string(ownValueName), FieldKind::OwnValue, isRoot ? "/" : field.path, field.paths, field.type});
        }
    }

private:
    [[nodiscard]] const PathStats* statsOf(PathId path) const
    {
        return m_profile->inventory.find(m_options->type, path);
    }

    [[nodiscard]] std::uint64_t total(const NestedField& field, std::uint32_t PathStats::*count) const
    {
        std::uint64_t sum = 0;
        for (const PathId path : field.paths)
            sum += statsOf(path) != nullptr ? statsOf(path)->*count : 0;
        return sum;
    }

    [[nodiscard]] std::uint64_t gapCount(const NestedField& field) const
    {
        return total(field, &PathStats::nullCount) + total(field, &PathStats::emptyCount) +
               total(field, &PathStats::placeholderCount);
    }

    /// An array of JSON stays one even if it never has two items.
    [[nodiscard]] bool repeats(PathId id) const
    {
        const Path& path = (*m_paths)[id];
        if (path.kind == StepKind::Key)
            return false;
        const auto isListed = [&](NodeId node) {
            return (*m_tape)[node].has(Node::inArray) || (*m_tape)[node].kind() == Kind::EmptyList;
        };
        return path.isList || path.kind != StepKind::Named ||
               (m_hasArrays && std::ranges::any_of(m_profile->pathIndex->nodes(id), isListed));
    }

    [[nodiscard]] NestedField fieldFor(const Path& path, const NestedField& parent) const
    {
        const std::string_view step = path.step;
        // The first bracket that no backslash escapes starts a pair's name.
        std::size_t end = 0;
        while (end < step.size() && (path.kind != StepKind::Pair || step[end] != '['))
            end += step[end] == '\\' ? 2 : 1;
        NestedField field{.path = std::string(parent.path).append("/").append(step.substr(0, end))};
        if (path.name == Names::item) {
            const bool isMember = path.kind == StepKind::Member;
            field.kind = path.kind == StepKind::Key ? FieldKind::Key : isMember ? FieldKind::Entry : FieldKind::Item;
            field.name = path.kind == StepKind::Key ? "key" : isMember ? "entry" : "item";
        } else {
            field.isAttribute = path.isAttribute;
            field.name.append(path.isAttribute ? m_options->attributePrefix : "")
                .append(m_tape->names()[path.name].local);
        }
        return field;
    }

    void addChildren(NestedField& parent) const
    {
        absl::flat_hash_map<std::pair<NameId, StepKind>, std::size_t> places;
        for (const PathId above : parent.paths) {
            for (const PathId id : (*m_paths)[above].children) {
                if (statsOf(id) == nullptr)
                    continue;
                const Path& path = (*m_paths)[id];
                const StepKind kind = path.kind == StepKind::Pair ? StepKind::Named : path.kind;
                const auto [place, isNew] = places.try_emplace({path.name, kind}, parent.fields.size());
                if (isNew)
                    parent.fields.push_back(fieldFor(path, parent));
                NestedField& field = parent.fields[place->second];
                field.paths.push_back(id);
                field.isArray = field.isArray || repeats(id);
            }
        }
        for (NestedField& field : parent.fields) {
            field.isRequired = gapCount(field) == 0 && isInEvery(field, parent);
            fill(field);
        }
    }

    [[nodiscard]] bool isInEvery(const NestedField& field, const NestedField& parent) const
    {
        if (!field.isArray)
            return total(field, &PathStats::nodeCount) == total(parent, &PathStats::nodeCount);
        return parent.paths.size() == 1 && std::ranges::any_of(field.paths, [&](PathId id) {
                   const Path& path = (*m_paths)[id];
                   return m_paths->innermostList(path.parent) ? path.parentCount == (*m_paths)[path.parent].nodeCount
                                                              : statsOf(id)->holders == statsOf(id)->parentHolders;
               });
    }

    const Profile* m_profile;
    const Paths* m_paths;
    const Tape* m_tape;
    const ShapeOptions* m_options;
    bool m_hasArrays;
};

} // namespace

NestedField recordShape(const Profile& profile, const ShapeOptions& options)
{
    NestedField root{.paths = {Paths::record}};
    Shaper(profile, options).fill(root);
    return root;
}

} // namespace pathlens
