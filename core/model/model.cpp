#include "core/model/model.h"

#include "core/model/column_captions.h"
#include "core/model/short_names.h"
#include "core/model/view_draft.h"
#include "core/model/view_parts.h"

#include <fmt/format.h>

namespace pathlens {
namespace {

/// Names the drafts that have no fixed name. The lists of `v_all` go first, so that no type called "all" takes theirs.
void nameViews(std::vector<ViewDraft>& drafts, Namer& namer)
{
    namer.reserve(std::string(historyViewName));
    for (const ViewDraft& draft : drafts)
        namer.reserve(draft.view.name);
    for (const bool isOfAll : {true, false}) {
        std::vector<View*> views;
        std::vector<NameRequest> requests;
        for (ViewDraft& draft : drafts) {
            if (draft.view.name.empty() && draft.view.spansTypes() == isOfAll) {
                views.push_back(&draft.view);
                requests.push_back(std::move(draft.name));
            }
        }
        addShortNames(requests, 1);
        std::vector<std::string> names = namer.name(requests);
        for (std::size_t at = 0; at < views.size(); ++at)
            views[at]->name = std::move(names[at]);
    }
}

void addInParts(std::vector<View>& views, View view, std::size_t maxColumns, Namer& namer)
{
    if (view.columns.size() <= maxColumns) {
        views.push_back(std::move(view));
        return;
    }
    if (view.identifyingColumns >= maxColumns) {
        throw Error(fmt::format("{} lies in so many lists that their ordinals fill all {} columns of a view", view.name,
                                maxColumns),
                    "Choose a deeper record (--record)");
    }
    const std::vector<Column> columns = std::exchange(view.columns, {});
    const std::span<const Column> identifying = std::span(columns).first(view.identifyingColumns);
    std::span<const Column> rest = std::span(columns).subspan(identifying.size());
    const std::size_t room = maxColumns - identifying.size();
    view.partCount = static_cast<std::uint32_t>((rest.size() + room - 1) / room);
    for (; !rest.empty(); ++view.part) {
        View part = view;
        if (view.part > 1)
            part.name = namer.claim(view.name, fmt::format("_part{}", view.part));
        const std::size_t count = std::min(room, rest.size());
        part.columns.assign(identifying.begin(), identifying.end());
        std::ranges::copy(rest.first(count), std::back_inserter(part.columns));
        rest = rest.subspan(count);
        views.push_back(std::move(part));
    }
}

} // namespace

std::string_view labelOf(const Paths& paths, PathId path)
{
    if (!paths[path].label.empty())
        return paths[path].label;
    for (; paths[path].depth > 0; path = paths[path].parent) {
        if (paths[path].kind == StepKind::Pair)
            return paths[path].label;
    }
    return {};
}

const View* Model::find(std::string_view name) const
{
    const auto found = std::ranges::find(views, name, &View::name);
    return found != views.end() ? &*found : nullptr;
}

std::shared_ptr<const Model> inParts(const Model& whole, std::size_t maxColumns, std::size_t maxSpanning)
{
    Namer namer;
    for (const View& view : whole.views)
        namer.reserve(view.name);
    auto model = std::make_shared<Model>(Model{whole.profile, {}, whole.ids});
    for (const View& view : whole.views)
        addInParts(model->views, view, view.spansTypes() ? maxSpanning : maxColumns, namer);
    for (std::size_t at = 0; at < model->views.size(); ++at)
        model->views[at].id = at;
    return model;
}

std::shared_ptr<const Model> buildModel(std::shared_ptr<const Profile> profile, const ModelOptions& options)
{
    const PathWords words(*profile);
    std::vector<ViewDraft> drafts = draftPathViews(*profile, words, options);
    std::ranges::move(draftLongViews(*profile, words, options.listsInPairs), std::back_inserter(drafts));
    Namer namer;
    nameViews(drafts, namer);
    for (ViewDraft& draft : drafts)
        addCaptions(draft.view, *profile, words);

    auto model = std::make_shared<Model>();
    model->profile = std::move(profile);
    for (ViewDraft& draft : drafts)
        addInParts(model->views, std::move(draft.view), options.maxColumns, namer);
    return model;
}

} // namespace pathlens
