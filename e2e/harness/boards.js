// Where the cells of a puzzle's board are.

/** A function from `[x, y]` to the middle of that square cell on the canvas, whichever way the board is turned. */
export async function cellPoints(player, columns) {
  const [board, turned] = [await player.see("board"), await player.look("turned")];
  const side = (turned ? board.height : board.width) / columns;
  return (cell) => {
    const [across, down] = turned ? cell.toReversed() : cell;
    return { x: board.x + (across + 0.5) * side, y: board.y + (down + 0.5) * side };
  };
}
