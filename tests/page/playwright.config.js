import { launchOptions } from "./browser.js";

export default { testMatch: "*.test.js", timeout: 120_000, workers: 2, reporter: "list", use: { launchOptions, viewport: { width: 1200, height: 900 } } };
