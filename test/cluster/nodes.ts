import { execFile } from "node:child_process";
import { chmodSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, vi } from "vitest";
import { writeFiles } from "../support/repositories.ts";
import { type Distribution, type Login, PASSWORD, settingsOf } from "./settings.ts";

const NAMES = ["a", "b", "c"];
const JAVA_OPTIONS = "-Xms320m -Xmx320m -XX:TieredStopAtLevel=1";
const FORMING = { timeout: 300_000, interval: 1000 };

/** Three nodes on loopback. */
export class Cluster {
  readonly distribution: Distribution;
  readonly running = new Set<string>();
  /** The node that requests go to. */
  asked = NAMES[0]!;
  private readonly folder = mkdtempSync(join(tmpdir(), "wherefix-cluster-"));
  private readonly firstPort = 20_000 + 10 * Math.floor(Math.random() * 1000);

  constructor(distribution: Distribution) {
    this.distribution = distribution;
    // Under root, the nodes run as another user.
    chmodSync(this.folder, 0o755);
    const ports = Object.fromEntries(NAMES.map((name) => [name, this.portOf(name) + NAMES.length]));
    for (const name of NAMES) writeFiles(join(this.folder, name, "settings"), settingsOf(distribution, name, ports));
  }

  get url(): string {
    return `${this.distribution === "opensearch" ? "http" : "https"}://127.0.0.1:${this.portOf(this.asked)}`;
  }

  /** Starts the nodes that do not run, and waits until every shard has all its replicas. */
  async start(): Promise<void> {
    await this.script("install", this.asked);
    await Promise.all(NAMES.map((name) => this.script("start", name).then(() => this.running.add(name))));
    const healthy = { number_of_nodes: NAMES.length, status: "green", relocating_shards: 0 };
    await vi.waitFor(async () => expect(await this.request("GET", "_cluster/health")).toMatchObject(healthy), FORMING);
  }

  /** As a power cut would. */
  kill(name: string): void {
    process.kill(-Number(readFileSync(join(this.folder, name, "pid"), "utf8")), "SIGKILL");
    this.running.delete(name);
  }

  async remove(): Promise<void> {
    for (const name of this.running) this.kill(name);
    await Promise.all(NAMES.map((name) => this.script("stop", name)));
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  async request(method: string, path: string, body?: object, login: Login = "operator") {
    const headers = { "content-type": "application/json", authorization: `Basic ${btoa(`${login}:${PASSWORD}`)}` };
    const response = await fetch(`${this.url}/${path}`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  private portOf(name: string): number {
    return this.firstPort + NAMES.indexOf(name);
  }

  private script(action: string, name: string) {
    const env = { OPENSEARCH_JAVA_OPTS: JAVA_OPTIONS, ...process.env, SEARCH_DISTRIBUTION: this.distribution };
    return promisify(execFile)("scripts/opensearch.sh", [action, join(this.folder, name), `${this.portOf(name)}`], {
      env,
    });
  }
}
