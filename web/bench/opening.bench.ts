/** How quickly a large deck opens, beside an older build. The two take turns, so that both meet the same machine. */

import { Person, Server, test } from "../tests/fixture";
import { deck } from "./deck";
import { median, type Opening, timeOpening } from "./measure";

const ROUNDS = 5;
const { EASEL_OLD_BIN, EASEL_OLD_WEB_DIR } = process.env;

test("20,000 layers, beside an older build", async ({ server, owner, browser, viewport }) => {
  test.skip(!EASEL_OLD_BIN, "EASEL_OLD_BIN names the older build");
  const oldServer = await Server.launch({}, { binary: EASEL_OLD_BIN ?? "", webDir: EASEL_OLD_WEB_DIR });
  const sideOf = async ({ url }: Server, person: Person) => {
    const id = await person.createDocument({ boxes: deck(20_000) });
    return { url, person, id, first: [] as Opening[], later: [] as Opening[] };
  };
  try {
    const [old, current] = [await sideOf(oldServer, await Person.add(oldServer, { role: "owner" })), await sideOf(server, owner)];
    for (let round = 0; round < ROUNDS; round++) {
      for (const { url, person, id, first, later } of round % 2 ? [current, old] : [old, current]) {
        const context = await browser.newContext({ baseURL: url, viewport });
        await person.signIn(context);
        const page = await context.newPage();
        first.push(await timeOpening(page, id));
        later.push(await timeOpening(page, id));
        await context.close();
      }
    }
    const compared = (visit: "first" | "later", moment: keyof Opening) => {
      const [before = 0, now = 0] = [old, current].map((side) => median(side[visit].map((opening) => opening[moment])));
      return { "older, ms": before, "this, ms": now, ratio: Number((now / before).toFixed(2)) };
    };
    console.table({
      "first visit, usable": compared("first", "usable"),
      "first visit, drawn": compared("first", "drawn"),
      "later visit, usable": compared("later", "usable"),
      "later visit, drawn": compared("later", "drawn"),
    });
  } finally {
    await oldServer.dispose();
  }
});
