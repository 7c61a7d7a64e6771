#pragma once

#include "core/profile/counts/profile.h"

namespace pathlens {

/// What the analyst says about paths: the part of `Settings` that leaves the reading as it is.
struct AttributeSettings {
    std::vector<Cast> casts;
    std::vector<PathText> labels;
    std::vector<PathText> descriptions;

    [[nodiscard]] static AttributeSettings of(const Settings& settings)
    {
        return {settings.casts, settings.labels, settings.descriptions};
    }

    void putInto(Settings& settings) const
    {
        settings.casts = casts;
        settings.labels = labels;
        settings.descriptions = descriptions;
    }

    bool operator==(const AttributeSettings&) const = default;
};

/// A change to one path's settings. What is unset stays.
struct AttributeEdit {
    std::string path;                       ///< As the profile shows it.
    std::string key;                        ///< Its `PathKey`'s text.
    std::optional<std::string> name;        ///< Nothing takes it back.
    std::optional<std::string> description; ///< Likewise.
    std::optional<DataType> type;           ///< `DataType::Group` leaves the choice to the values again.
};

/// An edit of a path that changes nothing yet.
[[nodiscard]] AttributeEdit editOf(const Profile& profile, PathId path);

/// The edits replace what the settings have under their keys, and give way to entries without a key, which have just
/// been typed. Whether a data type fits is for the caller to ask `castType`.
[[nodiscard]] AttributeSettings edited(AttributeSettings settings, std::span<const AttributeEdit> edits);

/// The same reading and ids with other attribute settings. Only other data types make it count anew. Throws Error as
/// `buildProfile` does.
[[nodiscard]] std::shared_ptr<const Profile> withAttributes(const Profile& profile, const AttributeSettings& settings,
                                                            const Job& job = {});

} // namespace pathlens
