#pragma once

#include "core/filter/filter.h"
#include "core/profile/attribute_settings.h"

namespace pathlens::ui {

/// The filters and attribute settings that the analyst has gone through. It is a value, unlike a QUndoStack, so that a
/// step counts only once its recount has succeeded.
class History {
public:
    History() = default;

    /// As if the filters had been added one by one.
    History(const std::vector<Filter>& filters, const Settings& settings) : m_at(filters.size())
    {
        const auto attributes = m_steps.front().attributes = share(AttributeSettings::of(settings));
        for (auto end = filters.begin(); end != filters.end();)
            m_steps.push_back({{filters.begin(), ++end}, attributes});
    }

    [[nodiscard]] const std::vector<Filter>& filters() const { return m_steps[m_at].filters; }
    [[nodiscard]] const AttributeSettings& attributes() const { return *m_steps[m_at].attributes; }
    [[nodiscard]] bool canUndo() const { return m_at > 0; }
    [[nodiscard]] bool canRedo() const { return m_at + 1 < m_steps.size(); }
    [[nodiscard]] History undone() const { return at(m_at - 1); }
    [[nodiscard]] History redone() const { return at(m_at + 1); }

    /// With a new step, in place of those that were undone.
    [[nodiscard]] History then(std::vector<Filter> filters) const
    {
        return withStep({std::move(filters), m_steps[m_at].attributes});
    }
    [[nodiscard]] History thenAttributes(AttributeSettings attributes) const
    {
        return withStep({filters(), share(std::move(attributes))});
    }

    /// With the current step as it has turned out: each setting has its key, and a filter may have had to go.
    [[nodiscard]] History settled(std::vector<Filter> filters, const Settings& settings) const
    {
        History same = *this;
        same.m_steps[m_at] = {std::move(filters), share(AttributeSettings::of(settings))};
        return same;
    }

private:
    struct Step {
        std::vector<Filter> filters;
        std::shared_ptr<const AttributeSettings> attributes = std::make_shared<AttributeSettings>();
    };

    [[nodiscard]] static std::shared_ptr<const AttributeSettings> share(AttributeSettings attributes)
    {
        return std::make_shared<AttributeSettings>(std::move(attributes));
    }

    [[nodiscard]] History at(std::size_t step) const
    {
        History moved = *this;
        moved.m_at = step;
        return moved;
    }

    [[nodiscard]] History withStep(Step step) const
    {
        History next = at(m_at + 1);
        next.m_steps.resize(m_at + 1);
        next.m_steps.push_back(std::move(step));
        return next;
    }

    std::vector<Step> m_steps = std::vector<Step>(1);
    std::size_t m_at = 0;
};

} // namespace pathlens::ui
