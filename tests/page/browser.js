// The Chromium on the PATH, kept off the network.

import { execSync } from "node:child_process";

export { chromium } from "@playwright/test";

export const launchOptions = {
  executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
  args: ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
};
