#pragma once

#include "core/profile/paths/paths.h"

namespace pathlens {

class PathIndex;

/// One step of a path, in the terms that mean the same in every input.
struct KeyStep {
    StepKind kind = StepKind::Named;
    Role role = Role::Child;
    std::string uri;
    std::string local;
    std::string pairName;

    [[nodiscard]] Name name() const { return {role, local, uri, {}}; }
    [[nodiscard]] bool isMember() const { return kind == StepKind::Member; }

    /// Whether two steps differ in their namespace at most.
    [[nodiscard]] bool looksLike(const KeyStep& other) const
    {
        return kind == other.kind && role == other.role && local == other.local && pairName == other.pairName;
    }
    auto operator<=>(const KeyStep&) const = default;
};

/// A path's identity, within an input and across inputs. `Path::text` is only for people: whether a step has a prefix
/// there depends on the siblings that it has in that input.
struct PathKey {
    bool inEnvelope = false;
    std::vector<KeyStep> steps;

    /// `record:/{urn:dc}title`, `record:/param['Colour']/@unit`, `envelope:/catalog/@date`.
    [[nodiscard]] std::string text() const;

    /// None for any other text than `text` gives, such as a path as the profile shows it.
    [[nodiscard]] static std::optional<PathKey> parse(std::string_view text);

    [[nodiscard]] bool hasNamespace() const;
    bool operator==(const PathKey&) const = default;
};

[[nodiscard]] KeyStep stepOf(const PathIndex& pathIndex, PathId path);
[[nodiscard]] PathKey keyOf(const PathIndex& pathIndex, PathId path);

[[nodiscard]] std::optional<PathId> findPath(const PathIndex& pathIndex, const PathKey& key);

/// The paths that differ from a key in their namespaces at most.
[[nodiscard]] std::vector<PathId> findNamesakes(const PathIndex& pathIndex, const PathKey& key);

/// The record path that a setting names, by its key or as the profile shows it. A key that the input lacks stands for
/// its only namesake, since a supplier's next version often comes in a new namespace.
[[nodiscard]] std::optional<PathId> findSetting(const PathIndex& pathIndex, std::string_view text);

/// What finds the path of that spelling again when a namesake comes or goes: its key. Empty for a path without a
/// namespace, which never changes its spelling, and for one that the catalog lacks.
[[nodiscard]] std::string lastingKey(const PathIndex& pathIndex, std::string_view text, PathId root = Paths::record);

/// How a catalog spells the path that had this text and this `lastingKey`. It is found as in `findSetting`.
[[nodiscard]] std::string spelledAsIn(const PathIndex& pathIndex, const std::string& text, const std::string& lasting);

} // namespace pathlens
