// The page is complete without this. It adds search and order to the matrix, and only moves and hides its rows.
"use strict";
const byId = id => document.getElementById(id);
const count = number => number.toLocaleString("en-US");
const matrix = byId("matrix");
const rows = [...matrix.tBodies[0].rows];
const orders = {
  tree: () => 0,
  filled: (a, b) => a.dataset.filled - b.dataset.filled,
  spread: (a, b) => b.dataset.spread - a.dataset.spread,
};

function showMatrix() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const matching = rows.filter(row => ("differs" in row.dataset || !byId("differences").checked) &&
    words.every(word => `${row.firstChild.textContent} ${row.lastChild.textContent}`.toLowerCase().includes(word)));
  const body = document.createElement("tbody");
  matching.sort(orders[byId("order").value]).forEach((row, at) => {
    row.classList.toggle("late", at >= matrix.dataset.rows);
    body.append(row);
  });
  matrix.tBodies[0].replaceWith(body);
  byId("shown").textContent = `${count(matching.length)} of ${count(rows.length)} attributes`;
}

(byId("all") ?? matrix).before(byId("tools").content);
document.querySelector("form").addEventListener("input", showMatrix);
document.querySelector("form").addEventListener("submit", event => event.preventDefault());
