addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((each) => (each.open = true)));

for (const table of document.querySelectorAll("table.sortable")) {
  const headers = [...table.tHead.rows[0].cells];
  headers.forEach((header, column) => {
    const button = document.createElement("button");
    button.append(...header.childNodes);
    header.append(button);
    header.addEventListener("click", () => {
      const names = column === 0;
      const current = header.getAttribute("aria-sort");
      const ascending = current ? current === "descending" : names;
      const direction = ascending ? 1 : -1;
      const rows = [...table.tBodies[0].rows].sort((...pair) => {
        const [a, b] = pair.map((row) => row.cells[column].dataset.sort);
        if (names) return direction * a.localeCompare(b);
        // What could not be measured goes last either way.
        return isNaN(a) || isNaN(b) ? isNaN(a) - isNaN(b) : direction * (a - b);
      });
      table.tBodies[0].append(...rows);
      headers.forEach((other) => other.removeAttribute("aria-sort"));
      header.setAttribute("aria-sort", ascending ? "ascending" : "descending");
    });
  });
}
