// The build writes `files.js`, with each address in the form that bundlers follow. All these files are gzipped.

export const MODULE: URL;
export const BOOK_BYTES: number;
export interface Shipped {
  at?: number;
  isCrab?: boolean;
  url: URL;
}
export const PIECES: Shipped[];
export const CRAB: Shipped;
