// A real finger, in each browser's own protocol: Playwright cannot drag one, nor tap in Firefox.

async function inChromium(page, [first, ...rest]) {
  const tools = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) => tools.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", first);
  for (const spot of rest) await send("touchMove", spot);
  await send("touchEnd");
  await tools.detach();
}

function inFirefox(page, spots) {
  const session = page._connection.toImpl(page).delegate._session;
  const [first, ...rest] = spots.map((spot) => ({ type: "pointerMove", ...spot }));
  const actions = [first, { type: "pointerDown", button: 0 }, ...rest, { type: "pointerUp", button: 0 }];
  const finger = { type: "pointer", id: "finger", parameters: { pointerType: "touch" }, actions };
  return session.send("input.performActions", { context: session.sessionId, actions: [finger] });
}

/** Comes down on the first element, passes over the others, and lifts at the last. */
export async function touch(...elements) {
  await elements[0].click({ trial: true });
  const spots = [];
  for (const element of elements) {
    const { x, y, width, height } = await element.boundingBox();
    spots.push({ x: Math.round(x + width / 2), y: Math.round(y + height / 2) });
  }
  const page = elements[0].page();
  await (page.context().browser().browserType().name() === "chromium" ? inChromium : inFirefox)(page, spots);
}
