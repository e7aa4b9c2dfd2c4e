// A real finger, in each browser's own protocol: Playwright cannot drag one, nor tap in Firefox.

/** Seconds from one event to the next. */
const STEP = 0.01;

async function inChromium(page, strokes) {
  const tools = await page.context().newCDPSession(page);
  // The events carry their own times, so that a double tap is one however busy the machine is.
  let timestamp = Date.now() / 1000;
  const send = (type, ...touchPoints) =>
    tools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: (timestamp += STEP) });
  timestamp -= STEP * (strokes.flat().length + strokes.length);
  for (const [first, ...rest] of strokes) {
    await send("touchStart", first);
    for (const spot of rest) await send("touchMove", spot);
    await send("touchEnd");
  }
  await tools.detach();
}

function inFirefox(page, strokes) {
  const session = page._connection.toImpl(page).delegate._session;
  const actions = strokes.flatMap((spots) => {
    const [first, ...rest] = spots.map((spot) => ({ type: "pointerMove", ...spot }));
    return [first, { type: "pointerDown", button: 0 }, ...rest, { type: "pointerUp", button: 0 }];
  });
  const finger = { type: "pointer", id: "finger", parameters: { pointerType: "touch" }, actions };
  return session.send("input.performActions", { context: session.sessionId, actions: [finger] });
}

/** Comes down on the first element, passes over the others, slips by some pixels, and lifts; perhaps again. */
export async function touch(elements, { times = 1, slip = 0 } = {}) {
  await (await elements[0].elementHandle()).waitForElementState("enabled");
  await elements[0].scrollIntoViewIfNeeded();
  const spots = [];
  for (const element of elements) {
    const { x, y, width, height } = await element.boundingBox();
    spots.push({ x: Math.round(x + width / 2), y: Math.round(y + height / 2) });
  }
  if (slip) spots.push({ x: spots.at(-1).x + slip, y: spots.at(-1).y });
  const page = elements[0].page();
  const isChromium = page.context().browser().browserType().name() === "chromium";
  await (isChromium ? inChromium : inFirefox)(page, Array(times).fill(spots));
}
