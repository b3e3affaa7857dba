// Two fingers on a touch page, as the browser's own touch events.

/** Puts fingers down on two points, leaves them there for `restMs`, moves each `by` pixels outward, and lifts them. */
export async function pinch(player, points, { by, restMs = 0 }) {
  const devtools = await player.page.context().newCDPSession(player.page);
  const send = async (type, touchPoints) => {
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    await player.drawn();
  };
  const apart = Math.hypot(points[0].x - points[1].x, points[0].y - points[1].y);
  const fingers = (out) =>
    points.map(({ x, y }, id) => {
      const other = points[1 - id];
      return { id, x: x + ((x - other.x) * out) / apart, y: y + ((y - other.y) * out) / apart };
    });
  await send("touchStart", fingers(0));
  // The rest is part of the gesture, and not a wait for the client.
  await player.page.waitForTimeout(restMs);
  await player.drawn();
  for (const part of [0.5, 1]) await send("touchMove", fingers(by * part));
  await send("touchEnd", []);
  await devtools.detach();
}

/** One so small that each finger could be a tap, and one so slow that each could be a hold. */
export const TIMID_PINCHES = [{ by: 10 }, { by: 10, restMs: 450 }];
