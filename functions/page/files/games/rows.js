// For games that keep a grid as one list, row after row.

/** @template T @param {T[]} items @param {number} width */
export const inRows = (items, width) =>
  Array.from({ length: items.length / width }, (_, row) =>
    items.slice(row * width, (row + 1) * width),
  );
