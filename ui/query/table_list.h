#pragma once

#include <QWidget>

#include <optional>
#include <vector>

class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace pathlens::ui {

struct ListedName {
    QString name;
    QString remark; ///< Beside the name: a data type, or a number of rows.
    QString tip;    ///< Plain text, which a search also reads: the path, the label.
};

struct ListedTable : ListedName {
    std::vector<ListedName> columns;
};

/// Tables with their columns, under a search. A table's columns are listed when it is opened, since there may be a
/// hundred thousand.
class TableList : public QWidget {
    Q_OBJECT

public:
    TableList(const QString& name, const QString& searchName);

    /// The tables that were open stay so.
    void present(std::vector<ListedTable> tables);
    [[nodiscard]] const std::vector<ListedTable>& tables() const { return m_tables; }

Q_SIGNALS:
    void currentChanged(std::size_t table, std::optional<std::size_t> column);
    /// By the mouse, or by Return.
    void clicked(std::size_t table, std::optional<std::size_t> column);
    void columnActivated();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void listMatches();
    void addColumns(QTreeWidgetItem* item, const QString& search);
    void click(const QTreeWidgetItem* item);

    std::vector<ListedTable> m_tables;
    QLineEdit* m_search;
    QTreeWidget* m_tree;
};

} // namespace pathlens::ui
