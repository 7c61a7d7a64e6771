#include "core/export/folder/stored_names.h"

#include "core/profile/counts/frequency.h"
#include "core/profile/references/reference.h"

#include <fmt/format.h>

#include <numeric>

namespace pathlens {
namespace {

/// No database takes so many views.
constexpr std::uint64_t firstViewIdOfNames = 1'000'000'000;

} // namespace

StoredNames::StoredNames(const Model& model) : m_model(&model)
{
    for (const View& view : model.views) {
        for (const Column& column : view.columns) {
            if (column.derivation != Derivation::Name || view.kind == ViewKind::Envelope)
                continue;
            if (const Reference* reference = referenceAt(*model.profile, column.path))
                m_references[column.path] = reference;
        }
    }
}

std::uint64_t StoredNames::viewIdOf(PathId path) const
{
    return firstViewIdOfNames + m_model->ids.of(path);
}

std::uint64_t StoredNames::count() const
{
    std::uint64_t names = 0;
    for (const auto& [path, reference] : m_references) {
        for (const Frequency& frequency : frequencies(*m_model->profile, allTypes, path))
            names += reference->nameOf(frequency.value.text).empty() ? 0 : frequency.count;
    }
    return names;
}

std::string_view StoredNames::at(PathId path, const Value& value) const
{
    const auto found = m_references.find(path);
    return found != m_references.end() ? found->second->nameOf(value.text) : std::string_view();
}

std::vector<std::uint64_t> StoredNames::weightsOf(PathId path) const
{
    const Paths& paths = m_model->profile->paths();
    std::vector<std::uint64_t> weights;
    std::uint64_t weight = 1;
    for (const PathId step : paths.steps(path)) {
        if (paths[step].isList) {
            weights.push_back(weight);
            weight *= paths[step].maxRepeat + 1;
        }
    }
    return weights;
}

std::uint64_t StoredNames::placeOf(PathId path, std::span<const std::uint32_t> ordinals) const
{
    return std::inner_product(ordinals.begin(), ordinals.end(), weightsOf(path).begin(), std::uint64_t{0});
}

std::string StoredNames::placeSql(PathId path, std::span<const std::string> ordinals) const
{
    const std::vector<std::uint64_t> weights = weightsOf(path);
    std::string sum = ordinals.empty() ? "0" : ordinals.front();
    for (std::size_t at = 1; at < ordinals.size(); ++at)
        sum += fmt::format(" + {} * {}", weights.at(at), ordinals[at]);
    return sum;
}

} // namespace pathlens
