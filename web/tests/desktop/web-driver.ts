import { type ChildProcess, spawn } from "node:child_process";
import { expect } from "@playwright/test";
import { freePort } from "../support/server";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** The app's real window, driven through WebKit's WebDriver, which Playwright does not speak. */
export class AppWindow {
  private session = "";

  private constructor(
    private readonly driver: ChildProcess,
    private readonly url: string,
  ) {}

  static async open(binary: string, args: string[]): Promise<AppWindow> {
    const port = await freePort();
    const window = new AppWindow(
      spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "inherit", detached: true }),
      `http://127.0.0.1:${port}`,
    );
    await expect(() => window.send("GET", "/status")).toPass();
    const capabilities = {
      alwaysMatch: { "webkitgtk:browserOptions": { binary, args: [...args, "--automation"] }, timeouts: { implicit: 40_000 } },
    };
    window.session = `/session/${(await window.send<{ sessionId: string }>("POST", "/session", { capabilities })).sessionId}`;
    return window;
  }

  goTo(url: string) {
    return this.send("POST", "/url", { url });
  }

  evaluate<Result>(expression: string) {
    return this.send<Result>("POST", "/execute/sync", { script: `return ${expression}`, args: [] });
  }

  async click(xpath: string) {
    const element = await this.send<Record<string, string>>("POST", "/element", { using: "xpath", value: xpath });
    await this.send("POST", `/element/${element[ELEMENT]}/click`, {});
  }

  /** As a `Cookie` header. */
  async cookies() {
    const cookies = await this.send<{ name: string; value: string }[]>("GET", "/cookie");
    return cookies.map(({ name, value }) => `${name}=${value}`).join("; ");
  }

  async screenshot() {
    return Buffer.from(await this.send<string>("GET", "/screenshot"), "base64");
  }

  /** Asks the app to stop, with the driver that started it. */
  close() {
    if (this.driver.pid && this.driver.exitCode === null && this.driver.signalCode === null)
      process.kill(-this.driver.pid, "SIGTERM");
  }

  private async send<Result>(method: string, path: string, body?: object): Promise<Result> {
    const response = await fetch(this.url + this.session + path, { method, body: JSON.stringify(body) });
    const { value } = (await response.json()) as { value: Result };
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  }
}
