/** Servers under test, each a process of its own on loopback. */

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { until } from "./measure.ts";

export const HOST = "127.0.0.1";

export type Server = { port: number; pid: number; kill(): Promise<void> };

const running = new Set<ChildProcess>();
const root = mkdtempSync(join(tmpdir(), "easel-bench-"));
process.on("SIGINT", () => process.exit(130));
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
  rmSync(root, { recursive: true, force: true });
});

export const newFolder = (): string => mkdtempSync(join(root, "data-"));

export async function startServer(program: string, argumentsFor: (port: number) => string[]): Promise<Server> {
  const probe = createServer().listen(0, HOST);
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");

  const child = spawn(program, argumentsFor(port), {
    env: { ...process.env, NODE_ENV: "production" },
    stdio: ["ignore", "ignore", "inherit"],
  });
  running.add(child);
  const exited = once(child, "exit").then(() => running.delete(child));
  await until(`${program} to listen`, () => isListening(port));
  const kill = async () => {
    child.kill("SIGKILL");
    await exited;
  };
  return { port, pid: Number(child.pid), kill };
}

/** Runs a script in `peers/`, which takes its port and its folder as arguments. */
export function startPeer(script: string, folder = ""): Promise<Server> {
  return startServer(process.execPath, (port) => [
    "--no-warnings",
    join(import.meta.dirname, "peers", script),
    String(port),
    folder,
  ]);
}

function isListening(port: number): Promise<boolean> {
  const socket = connect(port, HOST);
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
