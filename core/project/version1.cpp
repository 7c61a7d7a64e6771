#include "core/project/version1.h"

#include "core/export/plan/frozen_model.h"
#include "core/profile/paths/path_index.h"
#include "core/project/statistics.h"

#include <QCryptographicHash>
#include <absl/container/flat_hash_map.h>
#include <nlohmann/json.hpp>

namespace pathlens {
namespace {

constexpr qsizetype digestBytes = 16;
constexpr std::size_t digestedAtOnce = 1U << 16;

/// Hashes fields, each behind its length.
class FieldDigest {
public:
    void add(std::uint64_t number)
    {
        for (; number >= 0x80; number >>= 7)
            m_pending += static_cast<char>(number | 0x80);
        m_pending += static_cast<char>(number);
    }

    void add(std::string_view text)
    {
        add(text.size());
        m_pending += text;
        if (m_pending.size() > digestedAtOnce)
            flush();
    }

    std::string finish()
    {
        flush();
        return m_hash.result().left(digestBytes).toHex().toStdString();
    }

private:
    void flush()
    {
        m_hash.addData(QByteArrayView(m_pending));
        m_pending.clear();
    }

    QCryptographicHash m_hash{QCryptographicHash::Sha256};
    std::string m_pending;
};

std::string digestOfFile(const Tape& tape, const Source& source)
{
    FieldDigest digest;
    // A name is spelled once, and then goes by the order of first use, which no other file moves.
    absl::flat_hash_map<NameId, std::size_t> numbers;
    for (NodeId node = source.first; node < source.end; ++node) {
        const auto number = numbers.try_emplace(tape[node].name(), numbers.size());
        digest.add(number.first->second);
        if (number.second) {
            const Name name = tape.names()[tape[node].name()];
            digest.add(indexOf(name.role));
            digest.add(name.uri);
            digest.add(name.local);
        }
        digest.add(indexOf(tape[node].kind()));
        digest.add(tape[node].end - node);
        digest.add(tape.ownText(node));
    }
    return digest.finish();
}

} // namespace

void upgradeJson(nlohmann::json& project)
{
    if (project.contains("model") && project["model"].is_object())
        project["model"]["database"] = "catalog";
    const nlohmann::json::json_pointer spots("/model/tables/spots");
    if (!project.contains(spots) || !project[spots].is_array())
        return;
    for (nlohmann::json& spot : project[spots]) {
        if (spot.is_object() && spot.contains("step") && spot["step"].is_object() && spot["step"].erase("any_name") > 0)
            spot["step"]["kind"] = "member";
    }
}

void upgradeProject(Project& project)
{
    if (!project.statistics)
        return;
    const auto model = std::make_shared<FrozenModel>(*frozenModelOf(project));
    // It does not say which of its paths were exported. Those that it leaves out are named in its choices.
    for (const SchemaId node : model->schema.ids())
        model->schema[node].isExported = true;
    if (project.model)
        project.model = model;
    const Schema::TextIndex known = model->schema.byText();
    const auto keyFor = [&](const std::string& text) {
        for (const bool inEnvelope : {false, true}) {
            if (const auto node = known.find({inEnvelope, text.starts_with('/') ? text : '/' + text});
                node != known.end())
                return model->schema.keyOf(node->second).text();
        }
        return text;
    };
    ExportSelection& choices = project.exportOptions.choices;
    for (std::vector<std::string>* texts : {&choices.paths, &choices.excludedPaths})
        std::ranges::transform(*texts, texts->begin(), keyFor);
    for (Cast& cast : project.settings.casts)
        cast.key = keyFor(cast.path);
}

bool wasCountedInVersion1(const Statistics& statistics, const Profile& profile)
{
    std::set<std::string_view> counted;
    for (const CountedDelivery& delivery : statistics.deliveries) {
        std::ranges::copy_if(delivery.fileDigests, std::inserter(counted, counted.end()),
                             [](const std::string& digest) { return digest.size() == 2 * digestBytes; });
    }
    const Tape& tape = profile.pathIndex->tape();
    const std::span<const NodeId> records = profile.pathIndex->nodes(Paths::record);
    return !counted.empty() && std::ranges::all_of(tape.sources(), [&](const Source& source) {
        const auto first = std::ranges::lower_bound(records, source.first);
        return first == records.end() || *first >= source.end || counted.contains(digestOfFile(tape, source));
    });
}

} // namespace pathlens
