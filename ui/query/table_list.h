#pragma once

#include <QWidget>

#include <optional>
#include <vector>

class QLineEdit;

namespace pathlens::ui {

class ItemView;

struct ListedName {
    QString name;
    QString remark; ///< Beside the name: a data type, or a number of rows.
    QString tip;    ///< Plain text, which a search also reads: the path, the label.
};

struct ListedTable : ListedName {
    std::vector<ListedName> columns;
};

/// Tables with their columns, under a search.
class TableList : public QWidget {
    Q_OBJECT

public:
    TableList(const QString& name, const QString& searchName);

    /// The tables that were open stay so.
    void present(std::vector<ListedTable> tables);
    [[nodiscard]] const std::vector<ListedTable>& tables() const;

Q_SIGNALS:
    void currentChanged(std::size_t table, std::optional<std::size_t> column);
    /// By the mouse, or by Return.
    void clicked(std::size_t table, std::optional<std::size_t> column);
    void columnActivated();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    class NameModel;

    void listMatches();
    void click(const QModelIndex& index);

    NameModel* m_model;
    QLineEdit* m_search;
    ItemView* m_tree;
};

} // namespace pathlens::ui
