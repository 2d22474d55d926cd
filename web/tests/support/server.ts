import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect } from "@playwright/test";

const ROOT = resolve(import.meta.dirname, "../../..");
export const EASEL_BIN = process.env.EASEL_BIN ?? join(ROOT, "target/debug/easel");

/** A server, and the web app that it serves in place of its own. */
interface Build {
  binary: string;
  webDir?: string;
}

const THIS_BUILD: Build = { binary: EASEL_BIN, webDir: join(ROOT, "web/dist") };

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await new Promise((closed) => probe.close(closed));
  return port;
}

/** The real binary, on a port and a data folder of its own. */
export class Server {
  readonly dataDir = mkdtempSync(join(tmpdir(), "easel-e2e-"));
  readonly url: string;
  /** All that it has printed, across restarts. */
  output = "";
  private child?: ChildProcess;

  private constructor(
    private readonly port: number,
    private readonly env: Record<string, string>,
    private readonly build: Build,
  ) {
    this.url = `http://127.0.0.1:${port}`;
  }

  /** `env` holds `EASEL_*` settings. */
  static async launch(env: Record<string, string> = {}, build = THIS_BUILD): Promise<Server> {
    const server = new Server(await freePort(), env, build);
    await server.start();
    return server;
  }

  async start() {
    const flags = ["--data", this.dataDir, "--port", String(this.port), "--no-open"];
    if (this.build.webDir) flags.push("--web-dir", this.build.webDir);
    const child = spawn(this.build.binary, ["serve", ...flags], { env: { ...process.env, ...this.env } });
    this.child = child;
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        this.output += chunk;
      });
    }
    await once(child, "spawn");
    const isHealthy = () =>
      fetch(`${this.url}/healthz`).then(
        (response) => response.ok,
        () => false,
      );
    await expect
      .poll(async () => child.exitCode !== null || (await isHealthy()), { timeout: 60_000, intervals: [50] })
      .toBe(true);
    if (child.exitCode !== null) throw new Error(`easel serve stopped at once:\n${this.output}`);
  }

  /** `kill -9`. `start` brings it back on the same port. */
  async kill() {
    const child = this.child;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    child.kill("SIGKILL");
    await once(child, "exit");
  }

  async restart() {
    await this.kill();
    await this.start();
  }

  /** Runs another `easel` command on the same data folder, and returns what it prints. */
  run(args: string[], input?: string): string {
    return execFileSync(this.build.binary, [...args, "--data", this.dataDir], { input, encoding: "utf8" });
  }

  async dispose() {
    await this.kill();
    rmSync(this.dataDir, { recursive: true, force: true });
  }
}
