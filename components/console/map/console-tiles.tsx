'use client';

import { createContext, useContext, type ReactElement, type ReactNode } from 'react';

const TileUrl = createContext<string | null>(null);

/** Hands `CONSOLE_TILE_URL` from the server to every map in the console. */
export function ConsoleTiles({
  url,
  children,
}: {
  url: string | null;
  children: ReactNode;
}): ReactElement {
  return <TileUrl value={url}>{children}</TileUrl>;
}

export function useConsoleTileUrl(): string | null {
  return useContext(TileUrl);
}
