/** 2,000 agents and 2,000 tabs in 40 documents. Every agent edits once, all at the same moment. */

import { Easel, layerPatches } from "../easel.ts";
import { type CallTool, mcpClient } from "../mcp.ts";
import { type Finding, residentMiB, timed, until } from "../measure.ts";
import type { Watcher } from "../system.ts";
import { deck, edit } from "../workload.ts";

const DOCUMENTS = 40;
const PER_DOCUMENT = 50;

export async function crowd(): Promise<Finding[]> {
  const [easel, rows] = [await Easel.start(), deck(200)];
  const [tabs, agents] = [[] as Watcher[], [] as CallTool[]];
  for (let index = 0; index < DOCUMENTS; index++) {
    const [id, cookie] = [await easel.create(rows), await easel.addAdmin(`person-${index}`)];
    const arrive = async () => {
      tabs.push(await easel.watch(id, cookie));
      const { token } = await easel.post<{ token: string }>(
        `/api/v1/sessions/${id}/live-invitations`,
        { permission: "edit" },
        cookie,
      );
      const call = mcpClient(easel.server.port, "/live/mcp", token);
      await call("lolly_live_connect", { client: "Benchmark" });
      agents.push(call);
    };
    await Promise.all(Array.from({ length: PER_DOCUMENT }, arrive));
  }
  const round = await timed(async () => {
    await Promise.all(agents.map((call, seq) => call("lolly_live_apply", layerPatches(edit(rows, seq)))));
    await until("every tab to see its document's edits", () => tabs.every((tab) => tab.seen === PER_DOCUMENT));
  });
  const memory = residentMiB(easel.server.pid);
  await easel.server.kill();
  return [
    { measure: "Memory with 2,000 agents and 2,000 sockets", unit: "MiB", easel: memory },
    { measure: "All 2,000 edit at once, until all 100,000 frames arrive", unit: "ms", easel: round },
  ];
}
