// Starts and stops `gorgon serve`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export async function startServer(port, ...flags) {
  const args = ["serve", "--port", String(port), "--no-open", ...flags];
  const child = spawn(process.env.GORGON, args, { stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(child, "exit");
  const failure = exit.then(([code]) => [`gorgon serve ended with ${code}`]);
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), failure]);
  const [address] = line.match(/http:\S+/) ?? [];
  if (!address) throw new Error(line);
  return {
    address,
    port: new URL(address).port,
    async stop() {
      child.kill();
      await exit;
    },
  };
}
