#include "core/export/schema/content_model.h"

namespace pathlens::inferred {
namespace {

using Form = Particle::Form;

/// Slots that come in any order among each other.
using Cluster = std::vector<const Slot*>;

/// Fewer instances than this exclude each other too easily by chance.
constexpr std::size_t leastForChoice = 5;

/// libxml2 compiles a run of optional elements in cubic time: 500 take half a second, and 1,500 over seven.
constexpr std::size_t longestOptionalRun = 500;

/// Appends the slots that can be reached from one, each after all that it leads to.
void visitFrom(std::size_t start, const std::vector<std::vector<std::size_t>>& edges, std::vector<bool>& isSeen,
               std::vector<std::size_t>& finished)
{
    if (isSeen[start])
        return;
    isSeen[start] = true;
    std::vector<std::pair<std::size_t, std::size_t>> stack{{start, 0}};
    while (!stack.empty()) {
        const std::size_t slot = stack.back().first;
        if (stack.back().second == edges[slot].size()) {
            finished.push_back(slot);
            stack.pop_back();
        } else if (const std::size_t next = edges[slot][stack.back().second++]; !isSeen[next]) {
            isSeen[next] = true;
            stack.emplace_back(next, 0);
        }
    }
}

/// The strongly connected components of "directly follows", in an order that all instances keep (Kosaraju).
std::vector<Cluster> clustersOf(const InferredShape& shape)
{
    const std::size_t count = shape.slots.size();
    std::vector<std::vector<std::size_t>> forward(count);
    std::vector<std::vector<std::size_t>> backward(count);
    for (std::size_t slot = 0; slot < count; ++slot) {
        forward[slot].assign(shape.slots[slot].next.rbegin(), shape.slots[slot].next.rend());
        for (const std::size_t next : forward[slot])
            backward[next].push_back(slot);
    }
    std::vector<bool> isSeen(count);
    std::vector<std::size_t> order;
    // Starting from the first children keeps the members of one variant together.
    for (const bool isFirstChild : {true, false}) {
        for (std::size_t slot = count; slot-- > 0;) {
            if (shape.slots[slot].role == Role::Child && backward[slot].empty() == isFirstChild)
                visitFrom(slot, forward, isSeen, order);
        }
    }
    isSeen.assign(count, false);
    std::vector<Cluster> clusters;
    for (auto slot = order.rbegin(); slot != order.rend(); ++slot) {
        std::vector<std::size_t> members;
        visitFrom(*slot, backward, isSeen, members);
        std::ranges::sort(members);
        if (!members.empty())
            clusters.emplace_back();
        for (const std::size_t member : members)
            clusters.back().push_back(&shape.slots[member]);
    }
    return clusters;
}

/// Gives up the order within runs of optional elements that no validator could compile.
std::vector<Cluster> withShortRuns(std::span<const Cluster> clusters, std::size_t instances)
{
    const auto hasRequired = [&](const Cluster& cluster) {
        return std::ranges::any_of(cluster, [&](const Slot* slot) { return slot->holders.size() == instances; });
    };
    std::vector<Cluster> joined;
    while (!clusters.empty()) {
        const auto optional = static_cast<std::size_t>(std::ranges::find_if(clusters, hasRequired) - clusters.begin());
        const std::size_t taken = std::max<std::size_t>(optional, 1);
        for (std::size_t at = 0; at < taken; ++at) {
            if (at == 0 || taken <= longestOptionalRun)
                joined.emplace_back();
            joined.back().insert(joined.back().end(), clusters[at].begin(), clusters[at].end());
        }
        clusters = clusters.subspan(taken);
    }
    return joined;
}

Particle elementAmong(const Slot* slot, std::size_t instances)
{
    return {Form::Element, slot, slot->holders.size() < instances, slot->repeats};
}

Particle anyNumberOf(const Cluster& cluster, const Slot* without)
{
    Particle choice{Form::Choice, nullptr, true, true};
    for (const Slot* slot : cluster) {
        if (slot != without)
            choice.parts.push_back({Form::Element, slot});
    }
    return choice;
}

/// XSD 1.0 cannot require several elements of a free order, short of listing every order. It can require one.
void addUnordered(const Cluster& cluster, std::size_t instances, Particle& sequence)
{
    const auto required = std::ranges::find_if(cluster, [&](const Slot* s) { return s->holders.size() == instances; });
    if (required == cluster.end()) {
        sequence.parts.push_back(anyNumberOf(cluster, nullptr));
        return;
    }
    sequence.parts.push_back(anyNumberOf(cluster, *required));
    sequence.parts.push_back({Form::Element, *required});
    sequence.parts.push_back(anyNumberOf(cluster, (*required)->repeats ? nullptr : *required));
}

/// Adds a choice if alternatives start the clusters: each is an element, and those after it that never come without it.
/// Returns how many clusters that takes.
std::size_t addAlternatives(std::span<const Cluster> clusters, std::size_t instances, Particle& sequence)
{
    Particle choice{Form::Choice};
    std::vector<const Slot*> heads;
    std::size_t covered = 0;
    std::size_t taken = 0;
    for (; taken < clusters.size() && clusters[taken].size() == 1; ++taken) {
        const Slot* slot = clusters[taken].front();
        if (slot->holders.size() == instances)
            break;
        if (heads.empty() || !implies(slot->holders, heads.back()->holders)) {
            if (!std::ranges::all_of(heads, [&](const Slot* head) { return excludes(slot->holders, head->holders); }))
                break;
            heads.push_back(slot);
            covered += slot->holders.size();
            choice.parts.emplace_back();
        }
        choice.parts.back().parts.push_back(elementAmong(slot, heads.back()->holders.size()));
    }
    const bool isEvident =
        (covered == instances && instances >= leastForChoice) || std::ranges::all_of(heads, &Slot::isVariant);
    if (heads.size() < 2 || !isEvident)
        return 0;
    choice.isOptional = covered < instances;
    sequence.parts.push_back(std::move(choice));
    return taken;
}

} // namespace

Particle contentModel(const InferredShape& shape, bool mayUseAll)
{
    const std::size_t instances = shape.count - shape.nulls;
    const std::vector<Cluster> clusters = withShortRuns(clustersOf(shape), instances);
    Particle model;
    if (mayUseAll && std::ranges::none_of(shape.slots, &Slot::repeats) &&
        std::ranges::any_of(clusters, [](const Cluster& cluster) { return cluster.size() > 1; })) {
        model.form = Form::All;
        for (const Cluster& cluster : clusters) {
            for (const Slot* slot : cluster)
                model.parts.push_back(elementAmong(slot, instances));
        }
        return model;
    }
    for (std::size_t at = 0; at < clusters.size();) {
        if (const std::size_t taken = addAlternatives(std::span(clusters).subspan(at), instances, model); taken > 0)
            at += taken;
        else if (clusters[at].size() > 1)
            addUnordered(clusters[at++], instances, model);
        else
            model.parts.push_back(elementAmong(clusters[at++].front(), instances));
    }
    return model;
}

} // namespace pathlens::inferred
