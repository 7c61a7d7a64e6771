#include "ui/window/type_list.h"

#include "ui/filters/record_commands.h"
#include "ui/widgets/outline_model.h"
#include "ui/widgets/plain_text.h"

#include <QHeaderView>
#include <QScreen>

namespace pathlens::ui {

class TypeList::TypeModel : public OutlineModel {
public:
    explicit TypeModel(QObject* parent) : OutlineModel({"Type", "Records"}, parent) {}

    void rebuild(const SnapshotPtr& snapshot)
    {
        beginResetModel();
        m_snapshot = snapshot;
        m_types.clear();
        if (snapshot) {
            const Profile& profile = *snapshot->profile;
            m_types.push_back(allTypes);
            if (profile.types.size() > 1) {
                for (const TypeId type : profile.typeIds())
                    m_types.push_back(type);
            }
            std::ranges::stable_sort(m_types, std::greater(),
                                     [&](TypeId type) { return profile.records(type).size(); });
        }
        Outline rows;
        while (rows.size() <= m_types.size())
            rows.add(Outline::root);
        setOutline(std::move(rows));
        endResetModel();
    }

    [[nodiscard]] TypeId typeAt(const QModelIndex& index) const
    {
        return m_types[static_cast<std::size_t>(index.row())];
    }

    [[nodiscard]] QModelIndex indexOfType(TypeId type) const
    {
        return index(static_cast<int>(std::ranges::find(m_types, type) - m_types.begin()), 0);
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid())
            return {};
        const std::size_t records = m_snapshot->profile->records(typeAt(index)).size();
        switch (role) {
        case Qt::DisplayRole:
            return index.column() == 0 ? nameOf(typeAt(index)) : toQString(formatCount(records));
        case Qt::ToolTipRole:
            return plainTip(nameOf(typeAt(index)) + "\n" +
                            toQString(formatCount(records, "record") + ", " +
                                      formatShare(records, m_snapshot->profile->records().size())));
        case Qt::TextAlignmentRole:
            return static_cast<int>((index.column() == 0 ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
        case Qt::FontRole: {
            QFont font;
            font.setBold(typeAt(index) == allTypes);
            return font;
        }
        default:
            return {};
        }
    }

private:
    [[nodiscard]] QString nameOf(TypeId type) const
    {
        const auto& types = m_snapshot->profile->types;
        if (type == allTypes && types.size() != 1)
            return "All types";
        return oneLine(types[type == allTypes ? TypeId{} : type].name);
    }

    SnapshotPtr m_snapshot;
    std::vector<TypeId> m_types;
};

TypeList::TypeList(Session& session) : ItemView("Record types"), m_session(session), m_model(new TypeModel(this))
{
    QTreeView::setModel(m_model);
    setRootIsDecorated(false);
    setAlternatingRowColors(false);
    setColumnWidths({0, 9});
    // Names that start alike differ at their end.
    setTextElideMode(Qt::ElideLeft);

    connect(&session, &Session::snapshotChanged, this, [this] {
        m_model->rebuild(m_session.snapshot());
        setColumnWidth(1, std::max(charactersWide(this, 9), sizeHintForColumn(1)));
        revealSelectedType();
    });
    setRowMenu(this, [this](QMenu* menu, const QModelIndex&) {
        if (m_session.type() != allTypes)
            addRecordCommands(menu, m_session, ofType(m_session.profile(), m_session.type()), allTypes, std::nullopt);
    });
    connect(&session, &Session::typeChanged, this, &TypeList::revealSelectedType);
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
        if (index.isValid())
            m_session.selectType(m_model->typeAt(index));
    });
}

QSize TypeList::sizeHint() const
{
    constexpr int mostRows = 18;
    int widestName = 0;
    for (int row = 0; row < m_model->rowCount(); ++row)
        widestName = std::max(widestName, sizeHintForIndex(m_model->index(row, 0)).width());
    return {
        std::min(widestName + columnWidth(1) + charactersWide(this, 8), window()->screen()->availableSize().width()),
        header()->sizeHint().height() + std::min(m_model->rowCount(), mostRows) * sizeHintForRow(0) + 2 * frameWidth()};
}

void TypeList::revealSelectedType()
{
    const QModelIndex index = m_model->indexOfType(m_session.type());
    setCurrentIndex(index.isValid() ? index : m_model->index(0, 0));
}

} // namespace pathlens::ui
