#include "ui/grid/column_chooser.h"

#include "ui/widgets/item_view.h"
#include "ui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScreen>

namespace pathlens::ui {

ColumnChooser::ColumnChooser(QWidget* button, const Grid& grid, const GridIndexes& shown,
                             std::function<void(GridIndexes)> chosen)
    : QFrame(button, Qt::Popup), m_list(new QListWidget), m_chosen(std::move(chosen))
{
    setObjectName("Column chooser");
    setAttribute(Qt::WA_DeleteOnClose);
    setFrameShape(StyledPanel);
    auto* field = new QLineEdit;
    field->setObjectName("Find column");
    field->setAccessibleName("Find column");
    field->setPlaceholderText("Find column…");
    field->setClearButtonEnabled(true);
    m_list->setAccessibleName("Columns");
    m_list->setUniformItemSizes(true);
    m_list->setItemDelegate(new RowDelegate(this, Qt::ElideMiddle));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (std::uint32_t column = 0; column < grid.columns.size(); ++column) {
        const QString description = toQString(grid.columns[column].description);
        auto* item = new QListWidgetItem(oneLine(grid.columns[column].heading()));
        item->setData(Qt::UserRole, item->text() + '\n' + description);
        item->setToolTip(plainTip(description));
        item->setCheckState(std::ranges::binary_search(shown, column) ? Qt::Checked : Qt::Unchecked);
        m_list->addItem(item);
    }

    auto* buttons = new QHBoxLayout;
    const auto addButton = [&](const QString& text, Qt::CheckState found, std::optional<Qt::CheckState> others) {
        auto* added = new QPushButton(text);
        connect(added, &QPushButton::clicked, this, [this, found, others] { check(found, others); });
        buttons->addWidget(added);
    };
    addButton("Show These", Qt::Checked, std::nullopt);
    addButton("Only These", Qt::Checked, Qt::Unchecked);
    addButton("Hide These", Qt::Unchecked, std::nullopt);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(field);
    layout->addWidget(m_list);
    layout->addLayout(buttons);
    connect(field, &QLineEdit::textChanged, this, &ColumnChooser::search);
    connect(m_list, &QListWidget::itemChanged, this, &ColumnChooser::report);

    resize(charactersWide(this, 48), fontMetrics().height() * 26);
    const QRect room = button->screen()->availableGeometry();
    const QPoint corner = button->mapToGlobal(button->rect().topRight());
    move(std::max(corner.x() - width(), room.left()), std::max(corner.y() - height(), room.top()));
    show();
    field->setFocus();
}

void ColumnChooser::search(const QString& text)
{
    for (int row = 0; row < m_list->count(); ++row)
        m_list->setRowHidden(row,
                             !m_list->item(row)->data(Qt::UserRole).toString().contains(text, Qt::CaseInsensitive));
}

void ColumnChooser::check(Qt::CheckState found, std::optional<Qt::CheckState> others)
{
    const QSignalBlocker blocker(m_list);
    for (int row = 0; row < m_list->count(); ++row) {
        QListWidgetItem* item = m_list->item(row);
        item->setCheckState(m_list->isRowHidden(row) ? others.value_or(item->checkState()) : found);
    }
    report();
}

void ColumnChooser::report()
{
    GridIndexes shown;
    for (int row = 0; row < m_list->count(); ++row) {
        if (m_list->item(row)->checkState() == Qt::Checked)
            shown.push_back(row);
    }
    m_chosen(std::move(shown));
}

} // namespace pathlens::ui
