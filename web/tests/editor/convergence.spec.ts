import { setTimeout as pause } from "node:timers/promises";
import { writtenColor } from "../../src/editor/brief";
import { addLayout, moveBy } from "../../src/editor/commands";
import { boxOf, isGroup, LayerTree, type Outcome, type RoomClient, type Row } from "../../src/editor/room";
import { expect, test } from "../fixture";
import { DECK } from "../support/editor";
import { allIds, Dice, editAtRandom, LAYOUT_EDITS } from "../support/seeded-edits";
import { SimulatedPerson } from "../support/simulated-person";

/** `EASEL_SEEDS="4 5 6"` plays others. A seed fixes the plan; the server's timing is real, so outcomes may differ between runs. */
const SEEDS = (process.env.EASEL_SEEDS ?? "1 2").split(" ").map(Number);
const TURNS = 400;
const ROUNDS = 150;

/** With a group as files have it: without a position of its own. */
const BOXES: Row[] = [
  ...DECK,
  { id: "pair", kind: "group", frame: "closer" },
  { id: "left", kind: "box", frame: "closer", group: "pair", x: 100, y: 1400, w: 200, h: 200, bg: "{color.semantic.primary}" },
  { id: "right", kind: "box", frame: "closer", group: "pair", x: 400, y: 1400, w: 200, h: 200 },
];

/** Gives each edit a label of its own, so that the history shows whether it landed once. Returns how each was answered. */
function numberEdits(room: RoomClient, name: string): Map<string, Promise<Outcome>> {
  const outcomes = new Map<string, Promise<Outcome>>();
  const edit = room.edit.bind(room);
  room.edit = (_, request) => {
    const label = `${name} ${outcomes.size}`;
    const outcome = edit(label, request);
    outcomes.set(label, outcome);
    return outcome;
  };
  return outcomes;
}

/** Every row, depth first in paint order, with its parent. */
const painted = (layers: LayerTree) => layers.rows(allIds(layers)).map((row) => ({ ...row, parent: layers.parentOf(row.id) }));

/** All that a guess is held to. The size of a side that hugs is left out, since only the server knows it. */
function guessable(layers: LayerTree) {
  const look = (row: Row) => {
    const { x, y, w, h } = boxOf(row);
    const { id, name, layoutW = "fixed", layoutH = "fixed" } = row;
    const size = { w: layoutW === "hug" ? layoutW : w, h: layoutH === "hug" ? layoutH : h };
    const box = isGroup(row) ? { x, y } : { x, y, ...size };
    return { id, name, parent: layers.parentOf(id), ...box, bg: writtenColor(row, "bg"), stroke: writtenColor(row, "stroke") };
  };
  return layers.pages.list.map((page) => {
    const roots = layers.roots(page.id).map(({ id }) => id);
    return { ...page, layers: layers.rows(layers.withDescendants(roots)).map(look) };
  });
}

for (const seed of SEEDS) {
  test(`a tab's guesses are what the server then sends, also after an artboard has moved (seed ${seed})`, async ({
    server,
    owner,
  }) => {
    const dice = new Dice(seed);
    const id = await owner.createDocument({ boxes: BOXES });
    const [me, colleague] = [
      await SimulatedPerson.join(server.url, owner, id),
      await SimulatedPerson.join(server.url, owner, id),
    ];
    const outcomes = numberEdits(me.room, "Mine");
    const catchUp = (from: SimulatedPerson, ...others: SimulatedPerson[]) =>
      SimulatedPerson.deliver([from, ...others], ({ state }) => state.revision === from.room.state.revision);
    await catchUp(me, colleague);

    let [compared, followed] = [0, 0];
    for (let round = 0; round < ROUNDS; round++) {
      const [before, earlier] = [me.room.state.layers, outcomes.size];
      const selected: string[] = [];
      for (let count = 1 + dice.roll(3); count > 0; count--) selected.push(...editAtRandom(me.room, dice));

      const edits = me.unsent.filter((frame) => frame.t === "edit");

      // A guess that places or copies an artboard itself does not add someone else's move to it.
      const artboard = dice.pick(
        before.artboards().filter((row) => !selected.includes(row.id) && edits.some(({ seen }) => row.id in seen.travels)),
      );
      const isOvertaken = artboard !== undefined && dice.roll(3) > 0;
      if (isOvertaken) {
        colleague.room.edit("Move", {
          layerOperations: [moveBy(artboard.id, { x: 0.1 + dice.roll(90), y: dice.roll(90) - 45 })],
        });
        await catchUp(colleague);
        const receive = () => {
          me.receive();
          return me.room.state.revision;
        };
        await expect.poll(receive, { intervals: [5] }).toBe(colleague.room.state.revision);
      }

      const guessed = guessable(me.room.state.layers);
      await catchUp(me, colleague);
      const answers = await Promise.all([...outcomes.values()].slice(earlier));
      if (answers.length === 0 || answers.some(({ t }) => t === "refused")) continue;
      expect(guessed, `round ${round}: ${JSON.stringify(edits)}`).toEqual(guessable(me.room.state.layers));
      compared += answers.length;
      if (isOvertaken) followed++;
    }
    for (const { room } of [me, colleague]) room.close();
    expect(compared).toBeGreaterThan(ROUNDS / 2);
    expect(followed).toBeGreaterThan(0);
  });

  test(`no command is refused in a layout, and each guesses the right parents and order (seed ${seed})`, async ({
    server,
    owner,
  }) => {
    const dice = new Dice(seed);
    const me = await SimulatedPerson.join(server.url, owner, await owner.createDocument({ boxes: BOXES }));
    const outcomes = numberEdits(me.room, "Mine");
    const structure = ({ layers } = me.room.state) =>
      allIds(layers)
        .toSorted()
        .map((id) => [id, layers.parentOf(id), ...layers.flowOf(id).map((row) => row.id)].join());
    await SimulatedPerson.deliver([me], () => true);
    me.room.select(["red", "green", "gold"]);
    addLayout(me.room);
    for (let round = 0; round < ROUNDS; round++) {
      editAtRandom(me.room, dice, LAYOUT_EDITS);
      const [guessed, sent] = [structure(), `round ${round}: ${JSON.stringify(me.unsent.filter(({ t }) => t === "edit"))}`];
      await SimulatedPerson.deliver([me], () => true);
      expect(
        (await Promise.all(outcomes.values())).filter(({ t }) => t === "refused"),
        sent,
      ).toEqual([]);
      expect(guessed, sent).toEqual(structure());
    }
    me.room.close();
  });

  test(`people and agents converge through delays, disconnects and a crash (seed ${seed})`, async ({
    server,
    owner,
    addPerson,
    connectAgent,
  }) => {
    const dice = new Dice(seed);
    const projectId = await owner.createProject();
    const colleague = await addPerson();
    await owner.addMember(projectId, colleague, "editor");
    const id = await owner.createDocument({ projectId, boxes: BOXES });
    const people = await Promise.all([owner, owner, colleague].map((person) => SimulatedPerson.join(server.url, person, id)));
    const outcomes = people.map(({ room }, index) => numberEdits(room, `Tab ${index}`));

    await SimulatedPerson.deliver(people);

    const agents = await Promise.all(
      [owner, colleague].map(async (inviter) => {
        const { token } = await inviter.api<{ token: string }>("POST", `/api/v1/sessions/${id}/live-invitations`, {
          permission: "edit",
        });
        const agent = await connectAgent("/live/mcp", token);
        await agent.call("lolly_live_connect", { client: "Simulated agent" });
        return agent;
      }),
    );
    const agentCalls: Promise<unknown>[] = [];

    for (let turn = 0; turn < TURNS; turn++) {
      const person = dice.pick(people);
      const { room } = person;
      const [chance, first, amount] = [dice.roll(100), dice.pick(allIds(room.state.layers)), 1 + dice.roll(6)];
      if (turn === TURNS / 2) {
        await Promise.all(agentCalls.slice(0, -2));
        await server.restart();
      } else if (chance < 30) editAtRandom(room, dice);
      else if (chance < 36) {
        // Undoing a waiting edit would make no step to count.
        if (room.state.waitingCount === 0) amount > 2 ? room.undo() : room.redo();
      } else if (chance < 60) person.send(amount * 2);
      else if (chance < 88) person.receive(amount * 4);
      else if (chance < 98) {
        const edit = {
          documentId: id,
          ifRevision: String(room.state.revision),
          onConflict: "merge",
          transactionId: `turn-${turn}`,
        };
        const layerOperations = [{ op: "move", id: first, dx: amount, dy: 0 }];
        // The crash may cut a call off; whether or not it landed, everyone must agree.
        agentCalls.push(
          dice
            .pick(agents)
            .attempt("lolly_live_apply", { ...edit, label: `Turn ${turn}`, layerOperations })
            .catch(() => {}),
        );
      } else person.disconnect();
      await pause(5);
    }
    await Promise.all(agentCalls);
    await SimulatedPerson.deliver(people);

    const stored = await owner.api<{ rev: number; inputs: { boxes: Row[]; pages: { id: string }[] } }>(
      "GET",
      `/api/v1/sessions/${id}`,
    );
    await SimulatedPerson.deliver(people, ({ state }) => state.revision === stored.rev);
    const layers = stored.inputs.boxes.map((row, index) => ({ row, orderKey: String(index).padStart(6, "0") }));
    const expected = LayerTree.EMPTY.with({ layers });
    const pageIds = (pages: readonly { id: string }[]) => pages.map((page) => page.id).sort();
    expect(painted(expected)).toHaveLength(stored.inputs.boxes.length);
    for (const { room } of people) {
      expect(painted(room.state.layers)).toEqual(painted(expected));
      expect(pageIds(room.state.layers.pages.list)).toEqual(pageIds(stored.inputs.pages));
      room.close();
    }

    const labels: string[] = [];
    for (let before: number | undefined = stored.rev + 1; before; ) {
      const page: { revisions: { label: string }[]; nextBefore?: number } = await owner.api(
        "GET",
        `/api/v1/sessions/${id}/revisions?before=${before}`,
      );
      labels.push(...page.revisions.map(({ label }) => label));
      before = page.nextBefore;
    }
    const accepted: string[] = [];
    for (const [label, answer] of outcomes.flatMap((each) => [...each])) {
      const outcome = await answer;
      if (outcome.t === "ack" && outcome.changed) accepted.push(label);
    }
    expect(labels.filter((label) => /^Tab \d+ \d+$/.test(label)).sort()).toEqual(accepted.sort());
    expect(accepted.length).toBeGreaterThan(20);
    expect(labels.filter((label) => /: Turn \d+$/.test(label)).length).toBeGreaterThan(0);
  });
}
