import { existsSync } from 'node:fs';
import path from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome'];

function findProgram(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.CHROMIUM_PATH || candidates.find((file) => existsSync(file));
}

/** CHROMIUM_PATH, or a Chromium on PATH. With neither, Playwright uses its own download. */
export const findChromium = () => findProgram(NAMES);

/** The same, but prefers the headless shell, which does not build a browser window for each test. */
export const findHeadlessChromium = () => findProgram(['chromium-headless-shell', ...NAMES]);

/** Without these, Chromium imitates a graphics card on the processor. No page here uses WebGL. */
export const NO_GRAPHICS_CARD = ['--disable-gpu', '--disable-software-rasterizer'];
