#pragma once

#include "core/export/plan/export_options.h"

#include <span>
#include <variant>

namespace pathlens {

/// What a route must be able to do, for an option to mean anything.
enum class RouteFeature : std::uint8_t { Views, ExistingTable, Fields, RelationalModel, WriteStrategies };

/// One member of ExportOptions. The command line, the dialog's copy of it and the project file all derive from these.
struct ExportOption {
    using Value = std::variant<std::string*, bool*, double*, std::optional<ModelSource>*, std::optional<WriteStrategy>*,
                               std::vector<std::string>*, std::map<std::string, std::string>*>;

    std::string_view flag;      ///< "--schema".
    std::string_view valueName; ///< "NAME". Empty for a switch, and where there are choices.
    std::string_view help;
    std::string_view group;  ///< Its heading in the help.
    std::string_view member; ///< Its name in a project's file. Empty for an option that holds for one export only.
    Value (*valueIn)(ExportOptions& options) = nullptr;
    std::optional<RouteFeature> needs;

    [[nodiscard]] bool isSwitch() const;
    [[nodiscard]] bool isRepeatable() const;

    /// The words that it takes, if its type has only a few.
    [[nodiscard]] std::vector<std::string> choices() const;

    /// Sets it from what follows each use of its flag. A switch gets the opposite of its default. Throws Error.
    void set(ExportOptions& options, const std::vector<std::string>& words) const;
    void reset(ExportOptions& options) const;

    /// The words that give it its value on a command line, flag included. None for the default.
    [[nodiscard]] std::vector<std::string> arguments(const ExportOptions& options) const;
};

inline constexpr std::string_view modelOptionGroup = "Relational model";
inline constexpr std::string_view writeOptionGroup = "Write strategy";

[[nodiscard]] std::span<const ExportOption> exportOptionTable();

/// Splits what follows a flag at its last equals sign, since a path may hold one. Throws Error, with the example.
[[nodiscard]] std::pair<std::string, std::string> splitAssignment(const std::string& text, std::string_view flag,
                                                                  std::string_view example);

} // namespace pathlens
